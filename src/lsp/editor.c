#include "lsp/editor.h"

#include "lsp/fields.h"
#include "lsp/rpc.h"

#include <string.h>

enum {
    MESSAGE_INFORMATION = 3,
};

static const char *const encodings[] = {
    [ENCODING_UTF16] = "utf-16", [ENCODING_UTF8] = "utf-8", [ENCODING_UTF32] = "utf-32"};
static const char *const formats[] = {[false] = "plaintext", [true] = "markdown"};

// The index in `known` of the first one that is offered; 0 if none is.
static size_t choose(json_t *offered, const char *const *known, size_t count) {
    JSON_EACH (offer, offered) {
        const char *name = json_string_value(offer);
        for (size_t choice = 0; name && choice < count; choice++)
            if (strcmp(name, known[choice]) == 0)
                return choice;
    }
    return 0;
}

void editor_meet(Editor *editor, const json_t *params) {
    json_t *can = editor->capabilities = json_incref(field(params, "capabilities"));
    editor->encoding =
        choose(field(can, "general.positionEncodings"), encodings, COUNT_OF(encodings));
    editor->reads_markdown =
        choose(field(can, "textDocument.hover.contentFormat"), formats, COUNT_OF(formats));
    editor->takes_edits =
        json_is_object(field(can, "textDocument.codeAction.codeActionLiteralSupport"));
    editor->preferences =
        (Preferences){.threshold = 1, .inlay_hints = true, .code_lenses = true, .messages = true};
    editor_configure(editor, field(params, "initializationOptions"));
}

static void read_switch(const json_t *value, bool *setting) {
    if (json_is_boolean(value))
        *setting = json_is_true(value);
}

void editor_configure(Editor *editor, const json_t *settings) {
    if (field(settings, "heddle"))
        settings = field(settings, "heddle");
    const json_t *threshold = field(settings, "threshold");
    if (json_is_number(threshold) && json_number_value(threshold) >= 0)
        editor->preferences.threshold = json_number_value(threshold);
    read_switch(field(settings, "inlayHints"), &editor->preferences.inlay_hints);
    read_switch(field(settings, "codeLenses"), &editor->preferences.code_lenses);
    read_switch(field(settings, "messages"), &editor->preferences.messages);
    read_switch(field(settings, "board"), &editor->preferences.board);
}

void editor_free(Editor *editor) {
    json_decref(editor->capabilities);
    text_free(&editor->output);
}

bool editor_can(const Editor *editor, const char *capability) {
    return json_is_true(field(editor->capabilities, capability));
}

const char *editor_encoding_name(const Editor *editor) {
    return encodings[editor->encoding];
}

json_int_t editor_ask(Editor *editor, const char *method, json_t *params) {
    rpc_ask(&editor->output, ++editor->last_request, method, params);
    return editor->last_request;
}

void editor_tell_user(Editor *editor, const char *message) {
    if (!editor->preferences.messages)
        return;
    rpc_notify(&editor->output, "window/showMessage",
               json_pack("{si so}", "type", MESSAGE_INFORMATION, "message", json_text(message)));
}

json_t *editor_position(const Editor *editor, const Lines *lines, size_t offset) {
    Position position = lines_position(lines, offset, editor->encoding);
    return json_pack("{sI sI}", "line", (json_int_t)position.line, "character",
                     (json_int_t)position.character);
}

json_t *editor_range(const Editor *editor, const Lines *lines, Span span) {
    return json_pack("{so so}", "start", editor_position(editor, lines, span.from), "end",
                     editor_position(editor, lines, span.to));
}

bool is_position(const json_t *value) {
    return json_is_number(field(value, "line")) && json_is_number(field(value, "character"));
}

bool is_range(const json_t *value) {
    return is_position(field(value, "start")) && is_position(field(value, "end"));
}

static size_t offset_of(const Editor *editor, const Lines *lines, const json_t *value) {
    Position position = {field_index(value, "line"), field_index(value, "character")};
    return lines_offset(lines, position, editor->encoding);
}

Span editor_span(const Editor *editor, const Lines *lines, const json_t *range) {
    size_t start = offset_of(editor, lines, field(range, "start"));
    size_t end = offset_of(editor, lines, field(range, "end"));
    return start <= end ? (Span){start, end} : (Span){end, start};
}
