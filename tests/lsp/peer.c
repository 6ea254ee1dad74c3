#include "peer.h"

#include "base/arena.h"
#include "base/file.h"
#include "base/memory.h"
#include "support/unit.h"

#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    Transport transport;
    Arena arena;
    Text unread;
    json_t *kept, *waiting;
    json_t *diagnostics; // the latest, by URI
    int last_id;
} peer;

static char scratch[PATH_MAX];

void peer_reset(Transport transport) {
    arena_free(&peer.arena);
    text_free(&peer.unread);
    json_decref(peer.kept);
    json_decref(peer.waiting);
    json_decref(peer.diagnostics);
    peer.transport = transport;
    peer.kept = json_array();
    peer.waiting = json_array();
    peer.diagnostics = json_object();
}

static char *keep_string(char *string) {
    char *copy = arena_format(&peer.arena, "%s", string ? string : "nothing");
    free(string);
    return copy;
}

// What the pattern and arguments of the enclosing function give.
#define FORMATTED(pattern)                                                                         \
    ({                                                                                             \
        Text text_ = {0};                                                                          \
        va_list arguments_;                                                                        \
        va_start(arguments_, pattern);                                                             \
        text_vprint(&text_, pattern, arguments_);                                                  \
        va_end(arguments_);                                                                        \
        keep_string(text_release(&text_));                                                         \
    })

const char *format(const char *pattern, ...) {
    return FORMATTED(pattern);
}

static json_t *keep(json_t *value) {
    json_array_append_new(peer.kept, value);
    return value;
}

static const char *dump(const json_t *value) {
    return keep_string(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY));
}

json_t *parse(const char *pattern, ...) {
    char *text = FORMATTED(pattern);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_error_t error;
    json_t *value = json_loads(text, JSON_DECODE_ANY, &error);
    if (!value)
        fail_msg("%s: %s", error.text, text);
    return keep(value);
}

json_t *at(const json_t *value, const char *path) {
    while (*path) {
        size_t length = strcspn(path, ".");
        const char *key = format("%.*s", (int)length, path);
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_get(value, key);
        path += length + (path[length] == '.');
    }
    return (json_t *)value;
}

const char *string_at(const json_t *value, const char *path) {
    if (!json_is_string(at(value, path)))
        fail_msg("no string at '%s' in %s", path, dump(value));
    return json_string_value(at(value, path));
}

void expect_json(const json_t *value, const char *path, const char *pattern, ...) {
    const json_t *expected = parse("%s", FORMATTED(pattern));
    if (!json_equal(at(value, path), expected))
        fail_msg("'%s' is not %s in %s", path, dump(expected), dump(value));
}

void expect_within(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("'%s' is not in:\n%s", part, text);
}

const char *range(int line, int from, int last_line, int to) {
    return format("{'start':{'line':%d,'character':%d},'end':{'line':%d,'character':%d}}", line,
                  from, last_line, to);
}

void send_bytes(const char *bytes) {
    peer.transport.send(bytes, strlen(bytes));
}

void send_body(const char *body) {
    send_bytes(format("Content-Length: %zu\r\n\r\n%s", strlen(body), body));
}

static void send_json(const char *method, json_t *id, json_t *params) {
    send_body(dump(keep(json_pack("{ss ss so* sO}", "jsonrpc", "2.0", "method", method, "id", id,
                                  "params", params))));
}

void notify(const char *method, const char *params, ...) {
    send_json(method, NULL, parse("%s", FORMATTED(params)));
}

json_t *request(const char *method, const char *params, ...) {
    send_json(method, json_integer(++peer.last_id), parse("%s", FORMATTED(params)));
    json_t *response = take(NULL);
    expect_json(response, "id", "%d", peer.last_id);
    return response;
}

static bool has_method(const json_t *message, const char *method) {
    const char *name = json_string_value(json_object_get(message, "method"));
    return name && method ? strcmp(name, method) == 0 : name == method;
}

// The server's own reader is not used, so that the two cannot share a mistake.
static bool read_message(void) {
    static const char name[] = "Content-Length: ";
    const char *bytes = text_string(&peer.unread), *body = strstr(bytes, "\r\n\r\n");
    if (!body)
        return false;
    assert_memory_equal(bytes, name, strlen(name));
    size_t start = (size_t)(body - bytes) + 4, length = strtoul(bytes + strlen(name), NULL, 10);
    if (start + length > peer.unread.length)
        return false;
    json_t *message = keep(json_loadb(bytes + start, length, 0, NULL));
    expect_json(message, "jsonrpc", "'2.0'");
    json_array_append(peer.waiting, message);
    if (has_method(message, "textDocument/publishDiagnostics"))
        json_object_set(peer.diagnostics, string_at(message, "params.uri"),
                        at(message, "params.diagnostics"));
    peer.unread.length -= start + length;
    memmove(peer.unread.bytes, bytes + start + length, peer.unread.length + 1);
    return true;
}

static bool read_more(void) {
    bool more = peer.transport.receive(&peer.unread);
    while (read_message())
        continue;
    return more;
}

static void give_up(const char *wanted) {
    fprintf(stderr, "Not taken: %s\n", dump(peer.waiting));
    fail_msg("the server never sent %s", wanted);
}

json_t *take(const char *method) {
    for (size_t i = 0;; i++) {
        while (i == json_array_size(peer.waiting))
            if (!read_more())
                give_up(method ? method : "a response");
        json_t *message = json_array_get(peer.waiting, i);
        if (has_method(message, method)) {
            json_array_remove(peer.waiting, i);
            return message;
        }
    }
}

size_t count_waiting(const char *method) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(peer.waiting); i++)
        count += has_method(json_array_get(peer.waiting, i), method);
    return count;
}

json_t *await_diagnostics(const char *uri, const char *part, bool present) {
    for (;;) {
        json_t *list = json_object_get(peer.diagnostics, uri);
        if (list && (strstr(dump(list), part) != NULL) == present)
            return list;
        if (!read_more())
            give_up(format("diagnostics for %s %s %s", uri, present ? "with" : "without", part));
    }
}

json_t *await_status(const char *part) {
    for (;;) {
        json_t *status = at(take("heddle/status"), "params");
        if (strstr(dump(status), part))
            return status;
    }
}

json_t *initialize(const char *root_uri, const char *more) {
    json_t *response = request("initialize", "{'rootUri':'%s','capabilities':{}%s%s}", root_uri,
                               *more ? "," : "", more);
    notify("initialized", "{}");
    return at(response, "result");
}

void open_buffer(const char *uri, const char *text) {
    send_json("textDocument/didOpen", NULL,
              keep(json_pack("{s{ss ss si ss}}", "textDocument", "uri", uri, "languageId", "c",
                             "version", 1, "text", text)));
}

void change_buffer(const char *uri, const char *where, const char *text) {
    send_json("textDocument/didChange", NULL,
              keep(json_pack("{s{ss si} s[{sO* ss}]}", "textDocument", "uri", uri, "version", 2,
                             "contentChanges", "range", where ? parse("%s", where) : NULL, "text",
                             text)));
}

json_t *ask_about_line(const char *method, const char *uri, int line) {
    return at(request(method,
                      "{'textDocument':{'uri':'%s'},'range':%s,"
                      "'position':{'line':%d,'character':4},'context':{'diagnostics':[]}}",
                      uri, range(line, 0, line, 200), line),
              "result");
}

const char *enter_scratch_folder(void) {
    char name[] = P_tmpdir "/heddle-lsp-XXXXXX";
    assert_non_null(mkdtemp(name));
    assert_non_null(realpath(name, scratch));
    setenv("XDG_CONFIG_HOME", format("%s/config", scratch), 1);
    setenv("XDG_CACHE_HOME", format("%s/cache", scratch), 1);
    const char *folder = format("%s/work", scratch);
    assert_int_equal(mkdir(folder, 0700), 0);
    assert_int_equal(chdir(folder), 0);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

// An engine that is still ending may write there once more.
void leave_scratch_folder(void) {
    assert_int_equal(chdir("/"), 0);
    for (int tries = 0; tries < 50 && nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
         tries++)
        usleep(100000);
}

void write_file(const char *path, const char *text) {
    assert_true(file_write(path, text, strlen(text)));
}

const char *uri_of(const char *path) {
    return format("file://%s/work%s%s", scratch, *path ? "/" : "", path);
}
