// Writes tokens so that each keeps its line and column, whatever has been put between them.
#include "front/cxx/cxx.h"

#include <string.h>

void cxx_print(Cxx *cxx, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_add_char(cxx->output, ' ');
    text_vprint(cxx->output, format, arguments);
    va_end(arguments);
    cxx->written = NULL;
}

static void add_marker(Cxx *cxx, const SourceFile *file, unsigned line) {
    text_add_line_marker(cxx->output, file, line, file->is_system);
}

void cxx_locate(Cxx *cxx, const Token *token) {
    add_marker(cxx, token->file, token->line);
    text_print(cxx->output, "%*s", tokens_indent_of(&cxx->tokens, token->text), "");
    cxx->written = NULL;
}

static void move_to(Cxx *cxx, const Token *token) {
    if (cxx->written == token - 1) {
        const char *gap = token[-1].text + token[-1].length;
        return text_add_bytes(cxx->output, gap, (size_t)(token->text - gap));
    }
    for (const Pragma *pragma = token->pragmas; pragma; pragma = pragma->next) {
        add_marker(cxx, pragma->file, pragma->line);
        text_add(cxx->output, pragma->text);
    }
    cxx_locate(cxx, token);
}

void cxx_write(Cxx *cxx, const Token *token) {
    const Mark *mark = cxx_mark(cxx, token);
    move_to(cxx, token);
    if (mark->before) {
        text_add(cxx->output, mark->before);
        cxx_locate(cxx, token);
    }
    if (mark->instead)
        text_add(cxx->output, mark->instead);
    else
        text_add_bytes(cxx->output, token->text, token->length);
    text_add(cxx->output, mark->after ?: "");
    cxx->written = mark->instead || mark->after ? NULL : token;
}

void cxx_copy(Cxx *cxx, Span span) {
    for (; span.first < span.end; span.first++)
        cxx_write(cxx, span.first);
}

const char *cxx_spell(Cxx *cxx, Span span) {
    Text text = {0};
    for (const Token *token = span.first; token < span.end; token++)
        text_print(&text, "%s%.*s",
                   token > span.first && token->text > token[-1].text + token[-1].length ? " " : "",
                   (int)token->length, token->text);
    return arena_adopt_text(&cxx->arena, &text);
}

// A static of a template or an inline function cannot be put in a section, so these are the file's.
const char *cxx_site(Cxx *cxx, const Token *token, const char *kind, const Token *callee) {
    if (cxx->options->target == LOWER_TO_SCHEDULER)
        return "nullptr";
    unsigned id = ++cxx->ids;
    text_print(&cxx->sites,
               " static struct __heddle_site __heddle_site_%u __attribute__((__used__, "
               "__section__(\"heddle_sites\"), "
               "__aligned__(8))) = { %s, \"%s\", %s, %u, __heddle_site_%s };",
               id, token->file->quoted, cxx->at.function,
               callee ? arena_format(&cxx->arena, "\"%s\"", callee->name->text) : "0", token->line,
               kind);
    return arena_format(&cxx->arena, "&::__heddle_site_%u", id);
}

// Some text is written twice.
void cxx_error(Cxx *cxx, const Token *token, const char *format, ...) {
    Place place = token_place(&cxx->tokens, token);
    LIST_EACH (earlier, cxx->diagnostics)
        if (earlier->place.line == place.line && earlier->place.column == place.column)
            return;
    va_list arguments;
    va_start(arguments, format);
    diagnostics_vadd(cxx->diagnostics, LEVEL_ERROR, place, format, arguments);
    va_end(arguments);
}
