// What `heddle watch` says of the engine's board, as lines of text.
#pragma once

#include "base/text.h"
#include "watch/client.h"

typedef struct {
    const Client *client;
    bool color;
} View;

// Why nothing runs, if that is so: a mistake in heddle.yaml, or the connection.
void view_add_trouble(View view, Text *text);
// One line: the name, the state and, if `with_age`, that of the result.
void view_add_status(View view, const char *tool, bool with_age, Text *text);
// Its failure and its faults, or the compiler's messages.
void view_add_findings(View view, const char *tool, Text *text);
// Its figures, and at most so much advice.
void view_add_details(View view, const char *tool, size_t most_advice, Text *text);
void view_add_console(View view, const char *tool, Text *text);
// The names of the tools.
json_t *view_tools(View view);
