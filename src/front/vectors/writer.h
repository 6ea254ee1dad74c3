// Writes the user's tokens, in any order, at their own lines and columns, with generated code among
// them. That code starts at the place of the token before it, and is marked as a system header's,
// so that the host warns only of what the user wrote.
#pragma once

#include "front/token.h"

typedef struct {
    const Tokens *tokens;
    Text *output;
    const Token *previous; // the last token that was written, or stood in for
    const Token *line;     // gives generated code its line
    enum {
        AFTER_TOKEN,     // just after `previous`, as in the source
        AFTER_GENERATED, // in generated code
        AFTER_NOTHING,   // anywhere: whatever is next needs a line marker
    } position;
    bool is_quoting; // tokens are written as generated code
} Writer;

// A token that follows `previous` brings what lies between them: spaces, line markers, and pragmas,
// whose text may have been changed.
void write_token(Writer *writer, const Token *token);
void write_tokens(Writer *writer, const Token *first, const Token *last);
void write_generated(Writer *writer, const char *bytes, size_t length);
// On a line of its own.
void write_pragma(Writer *writer, const char *text);

// What is written between these two takes the place of the tokens from `first` to `last`.
void writer_begin_replacing(Writer *writer, const Token *first);
void writer_end_replacing(Writer *writer, const Token *last);
// Generated code has this token's line from here on.
void writer_move_to(Writer *writer, const Token *token);
