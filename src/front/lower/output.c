// Templates, and keeping the output's line numbers equal to the user's.

#include "front/lower/emit.h"

#include <string.h>

enum {
    MOST_BLANK_LINES = 6, // a longer gap takes a line marker
    MOST_INDENT = 200,
};

static void output_add(Output *output, const char *bytes, size_t length) {
    text_add_bytes(&output->text, bytes, length);
    output->previous = NULL;
}

static void output_go_to(Output *output, const SourceFile *file, uint32_t line) {
    bool is_same_file = output->file && output->file->quoted == file->quoted &&
                        output->file->is_system == file->is_system;
    if (is_same_file && line >= output->line && line - output->line <= MOST_BLANK_LINES) {
        for (; output->line < line; output->line++)
            output_add(output, "\n", 1);
        return;
    }
    text_add_line_marker(&output->text, file, line, file->is_system);
    *output = (Output){.text = output->text, .file = file, .line = line};
}

void emit_line_of(Emitter *emitter, const Token *token) {
    if (!emitter->at.is_inline)
        output_go_to(emitter->at.output, token->file, token->line);
}

void emit_in_place_of(Emitter *emitter, const Token *token) {
    if (emitter->at.is_inline)
        return;
    Output *output = emitter->at.output;
    for (const Pragma *pragma = token->pragmas; pragma; pragma = pragma->next) {
        output->file = NULL;
        output_go_to(output, pragma->file, pragma->line);
        text_print(&output->text, "%s\n", pragma->text);
        output->line++;
    }
    ((Token *)token)->pragmas = NULL;
    emit_line_of(emitter, token);
}

// Keeps the columns of a line until something on it is rewritten.
static size_t spaces_before(const Emitter *emitter, const Token *token) {
    const Output *output = emitter->at.output;
    const Text *text = &output->text;
    if (text->length && text->bytes[text->length - 1] == '\n')
        return token_place(&emitter->lowering->unit->tokens, token).column - 1;
    if (output->previous != token - 1 || emitter->at.is_inline)
        return 1;
    return (size_t)(token->text - token[-1].text) - token[-1].length;
}

static void emit_token(Emitter *emitter, const Token *token) {
    Output *output = emitter->at.output;
    emit_in_place_of(emitter, token);
    size_t spaces = spaces_before(emitter, token);
    for (spaces = spaces < MOST_INDENT ? spaces : 1; spaces; spaces--)
        text_add_char(&output->text, ' ');
    const char *replacement = head_replacement(emitter, token);
    if (replacement) {
        output_add(output, replacement, strlen(replacement));
        return;
    }
    text_add_bytes(&output->text, token->text, token->length);
    output->previous = token;
    if (token->kind == TOKEN_STRING && memchr(token->text, '\n', token->length))
        output->file = NULL;
}

void emit_tokens(Emitter *emitter, const Token *first, const Token *last) {
    for (const Token *token = first; token <= last; token++)
        emit_token(emitter, token);
}

static void add_literal(Text *text, const char *string) {
    text_add_char(text, '"');
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        if (*at < ' ' || *at > '~' || strchr("\"\\?", *at))
            text_print(text, "\\%03o", *at);
        else
            text_add_char(text, (char)*at);
    }
    text_add_char(text, '"');
}

// NOLINTBEGIN(bugprone-branch-clone): each va_arg takes another type
static void emit_argument(Emitter *emitter, char directive, va_list *arguments) {
    Text *text = &emitter->at.output->text;
    const Token *token;
    switch (directive) {
    case 's':
        text_add(text, va_arg(*arguments, const char *));
        break;
    case 'u':
        text_print(text, "%u", va_arg(*arguments, unsigned));
        break;
    case 'k':
        token = va_arg(*arguments, const Token *);
        text_add_bytes(text, token->text, token->length);
        break;
    case 'q':
        add_literal(text, va_arg(*arguments, const char *));
        break;
    case 'n':
        emit_node(emitter, va_arg(*arguments, Node *));
        break;
    case 'x':
        emit_at_file_scope(emitter, va_arg(*arguments, Node *));
        break;
    case 't':
        emit_type(emitter, va_arg(*arguments, const Type *));
        break;
    case 'T':
        emit_symbol_type(emitter, va_arg(*arguments, Symbol *));
        break;
    case 'r':
        emit_symbol(emitter, va_arg(*arguments, Symbol *));
        break;
    case 'f':
        text_add(text, emitter->plan->node->symbol->name->text);
        break;
    default:
        text_add(text, "__builtin_frame_address(0)");
    }
}
// NOLINTEND(bugprone-branch-clone)

void emit(Emitter *emitter, const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    output_add(emitter->at.output, " ", 1);
    for (const char *at = template; *at;) {
        size_t length = strcspn(at, "$");
        output_add(emitter->at.output, at, length);
        at += length;
        if (*at) {
            emit_argument(emitter, at[1], &arguments);
            at += 2;
        }
    }
    emitter->at.output->previous = NULL;
    va_end(arguments);
}

void aside_begin(Emitter *emitter, Aside *aside, const Token *line) {
    *aside = (Aside){.resumed = emitter->at};
    emitter->at = (Position){.output = &aside->output};
    emit_line_of(emitter, line);
}

void aside_end(Emitter *emitter, Aside *aside) {
    text_add_bytes(emitter->prelude, aside->output.text.bytes, aside->output.text.length);
    text_free(&aside->output.text);
    emitter->at = aside->resumed;
}
