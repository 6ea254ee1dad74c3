// The editor's side of a conversation, for tests. JSON is written with ' for ", as a printf format.
// What these functions return lasts until peer_reset.
#pragma once

#include "base/text.h"

#include <jansson.h>
#include <stdbool.h>

#define FORMAT(index) __attribute__((format(printf, index, index + 1)))

typedef struct {
    void (*send)(const char *bytes, size_t length);
    // Adds what the server has sent. Returns false if no more will come.
    bool (*receive)(Text *bytes);
} Transport;

// Forgets the conversation so far.
void peer_reset(Transport transport);

const char *format(const char *pattern, ...) FORMAT(1);
json_t *parse(const char *pattern, ...) FORMAT(1);
// Follows keys and indexes, as in "diagnostics.0.range"; NULL if there is no such value.
json_t *at(const json_t *value, const char *path);
// The value there must be a string.
const char *string_at(const json_t *value, const char *path);
void expect_json(const json_t *value, const char *path, const char *pattern, ...) FORMAT(3);
void expect_within(const char *text, const char *part);
// A Range, in the way that `parse` takes it.
const char *range(int line, int from, int last_line, int to);

void send_bytes(const char *bytes);
void send_body(const char *body);
void notify(const char *method, const char *params, ...) FORMAT(2);
// Returns the whole response.
json_t *request(const char *method, const char *params, ...) FORMAT(2);

// Waits for a message that has not been taken yet. With no method it is a response.
json_t *take(const char *method);
// Of the messages that have come and not been taken.
size_t count_waiting(const char *method);
// Waits until the file's latest diagnostics have `part` somewhere in their JSON, or do not.
json_t *await_diagnostics(const char *uri, const char *part, bool present);
// Waits for a `heddle/status` that has `part` in its JSON.
json_t *await_status(const char *part);

// `more` is further members of the parameters.
json_t *initialize(const char *root_uri, const char *more);
void open_buffer(const char *uri, const char *text);
void change_buffer(const char *uri, const char *where, const char *text);
// For a request that takes a range or a position: returns its result for one line.
json_t *ask_about_line(const char *method, const char *uri, int line);

// Makes an empty folder the current one, with XDG_CONFIG_HOME and XDG_CACHE_HOME beside it.
const char *enter_scratch_folder(void);
void leave_scratch_folder(void);
void write_file(const char *path, const char *text);
// Of a path in that folder, which is taken as it is.
const char *uri_of(const char *path);

// The capability of an editor that takes edits as code actions.
#define TAKES_EDITS "'textDocument':{'codeAction':{'codeActionLiteralSupport':{}}}"
