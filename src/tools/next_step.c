// The command comes last and is never wrapped, so that it can be copied.
#include "tools/next_step.h"

#include "base/diagnostic_print.h"

void next_step_format(Text *text, const char *purpose, const Arguments *words, bool color) {
    Text line = {0};
    text_print(&line, " to %s, run: heddle ", purpose);
    arguments_quote(words, &line);
    text_add(text, color ? "\033[1;32mnext:\033[0m" : "next:");
    text_add_escaped(text, line.bytes, line.length);
    text_add_char(text, '\n');
    text_free(&line);
}
