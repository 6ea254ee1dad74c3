// What the editor can do, what its user has chosen, and the messages that await sending to it.
#pragma once

#include "lsp/lines.h"

#include <jansson.h>

typedef struct {
    double threshold; // the percentage of the work over which a site has its figures shown
    bool inlay_hints, code_lenses;
    bool messages; // whether to pop up what is missing: a project, or trust in it
    bool board;
} Preferences;

typedef struct {
    json_t *capabilities; // or NULL
    Encoding encoding;
    bool reads_markdown;
    bool takes_edits; // as code actions; an older editor takes only commands
    Preferences preferences;
    Text output;
    json_int_t last_request;
} Editor;

// `params` are those of `initialize`.
void editor_meet(Editor *editor, const json_t *params);
// Takes the settings that are given and valid, alone or under "heddle".
void editor_configure(Editor *editor, const json_t *settings);
void editor_free(Editor *editor);

// `capability` is a path, as in "window.workDoneProgress".
bool editor_can(const Editor *editor, const char *capability);
const char *editor_encoding_name(const Editor *editor);

// Sends a request, and returns its id.
json_int_t editor_ask(Editor *editor, const char *method, json_t *params);
void editor_tell_user(Editor *editor, const char *message);

json_t *editor_position(const Editor *editor, const Lines *lines, size_t offset);
json_t *editor_range(const Editor *editor, const Lines *lines, Span span);
bool is_position(const json_t *value);
bool is_range(const json_t *value);
// The bytes that a range covers, even if it is backwards or too long.
Span editor_span(const Editor *editor, const Lines *lines, const json_t *range);
