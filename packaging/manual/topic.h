// What `heddle help` says, sorted into its parts. A topic is heddle itself, one of its commands, or
// a verb of one, such as `heddle lab run`.
#pragma once

#include "base/arguments.h"

#include <stdbool.h>

typedef enum {
    LINE_BLANK,
    LINE_PROSE,
    LINE_HEADING, // as in "Options:"
    LINE_EXAMPLE, // indented
    LINE_ROW,     // indented, and in two columns
} LineKind;

typedef struct {
    LineKind kind;
    const char *term; // a row's first column
    const char *text;
} HelpLine;

typedef struct Topic {
    const struct Topic *parent;
    const char *word;    // "run"
    const char *name;    // "heddle lab run"
    const char *summary; // from the parent's list
    const char *usage;   // what follows "Usage: "
    const char *help;    // all of it
    LIST(HelpLine) lines;
} Topic;

// A parent comes before its children.
typedef LIST(Topic *) Topics;

// Asks `program` for all its help. Returns false, having said why, if it fails.
bool topics_read(Topics *topics, const char *program, Arena *arena);
void topics_free(Topics *topics);
// The verbs of some commands are explained together.
bool topic_has_own_help(const Topic *topic);
// The length of the option that starts `text`, with its value if it has one: "--cores N".
size_t option_form_length(const char *text);
