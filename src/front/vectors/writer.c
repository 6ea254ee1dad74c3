#include "front/vectors/writer.h"

#include <string.h>

static void add_marker(Writer *writer, const Token *token, bool is_system) {
    text_add_line_marker(writer->output, token->file, token->line, is_system);
}

// What is added next stands `offset` bytes into the token.
static void resume_at(Writer *writer, const Token *token, unsigned offset, bool is_generated) {
    int indent = tokens_indent_of(writer->tokens, token->text + offset);
    add_marker(writer, token, is_generated || token->file->is_system);
    text_print(writer->output, "%*s", indent < MOST_KEPT_INDENT ? indent : 1, "");
}

static void add_gap(Writer *writer, const Token *token) {
    const char *at = token[-1].text + token[-1].length;
    for (const Pragma *pragma = token->pragmas; pragma; pragma = pragma->next) {
        text_add_bytes(writer->output, at, (size_t)(pragma->position - at));
        text_add(writer->output, pragma->text);
        at = pragma->position + strcspn(pragma->position, "\n");
    }
    text_add_bytes(writer->output, at, (size_t)(token->text - at));
}

static void approach(Writer *writer, const Token *token) {
    if (writer->previous != token - 1) {
        resume_at(writer, token, 0, false);
    } else {
        if (writer->position != AFTER_TOKEN)
            resume_at(writer, writer->previous, writer->previous->length, false);
        add_gap(writer, token);
    }
    writer->line = token;
}

void write_token(Writer *writer, const Token *token) {
    if (writer->is_quoting) {
        write_generated(writer, " ", 1);
        write_generated(writer, token->text, token->length);
        return;
    }
    approach(writer, token);
    text_add_bytes(writer->output, token->text, token->length);
    writer->previous = token;
    writer->position = AFTER_TOKEN;
}

void write_tokens(Writer *writer, const Token *first, const Token *last) {
    for (const Token *token = first; token <= last; token++)
        write_token(writer, token);
}

void write_generated(Writer *writer, const char *bytes, size_t length) {
    if (writer->position != AFTER_GENERATED)
        resume_at(writer, writer->line, 0, true);
    writer->position = AFTER_GENERATED;
    text_add_bytes(writer->output, bytes, length);
}

void write_pragma(Writer *writer, const char *text) {
    add_marker(writer, writer->line, true);
    text_print(writer->output, "#pragma %s", text);
    writer->position = AFTER_NOTHING;
}

void writer_begin_replacing(Writer *writer, const Token *first) {
    if (writer->is_quoting)
        return;
    if (writer->previous == first - 1)
        approach(writer, first);
    writer->previous = NULL; // the gap has been written
    writer_move_to(writer, first);
}

void writer_end_replacing(Writer *writer, const Token *last) {
    if (writer->is_quoting)
        return;
    writer->previous = last;
    writer_move_to(writer, last);
}

void writer_move_to(Writer *writer, const Token *token) {
    writer->line = token;
    writer->position = AFTER_NOTHING;
}
