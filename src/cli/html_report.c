// Makes the board of docs/engine.md from an analysis that has ended.
#include "cli/html_report.h"

#include "base/file.h"
#include "base/path.h"
#include "project/result_json.h"
#include "serve/page.h"
#include "symbols/symbols.h"
#include "tools/json.h"
#include "watch/outcome.h"
#include "watch/status.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool is_users_code(const char *path) {
    bool is_inside = *path != '/' && !path_leads_out(path);
    return is_inside ||
           ((target_is_source(path) || target_is_header(path)) && !symbols_is_system_header(path));
}

// The file is made to be handed on, and a tool of the user's own may name any file at all.
static void keep_only_code(json_t *result) {
    json_t *code = json_object(), *text;
    const char *path;
    json_object_foreach (json_object_get(result, "sources"), path, text)
        if (is_users_code(path))
            json_object_set(code, path, text);
    json_object_set_new(result, "sources", code);
}

static void set_part(json_t *board, const char *part, const char *tool, json_t *value) {
    char *key = string_format("%s/%s", part, tool);
    json_object_set_new(board, key, value);
    free(key);
}

static void add_trial(json_t *board, const Request *call, const Trial *trial) {
    if (!trial->ran && !trial->failure.kind)
        return;
    json_t *result = result_to_json(trial, &trial->failure);
    keep_only_code(result);
    json_t *status = outcome_describe(result, status_now());
    json_object_set(status, "state", json_object_get(status, "outcome"));
    set_part(board, "status", trial->name, status);
    set_part(board, "result", trial->name, result);
    if (trial == call->analysis.trials.items)
        set_part(board, "console", trial->name, json_text(text_string(&call->transcript)));
}

// Its title is a name, and no path on this machine.
static json_t *board_of(const Request *call) {
    const char *title =
        call->options.target.name ? call->options.target.name : basename(call->config.root);
    json_t *board = json_object(), *tools = json_array();
    LIST_EACH (trial, &call->analysis.trials) {
        json_array_append_new(tools, json_text(trial->name));
        add_trial(board, call, trial);
    }
    json_object_set_new(
        board, "project",
        json_pack("{so so sn sn}", "root", json_text(title), "tools", tools, "problem", "remote"));
    return board;
}

bool html_report_write(const Request *call, Text *page, Failure *failure) {
    const char *path = call->options.html;
    json_t *board = board_of(call);
    page_embed_board(page, board);
    json_decref(board);
    return file_write(path, page->bytes, page->length) ||
           failure_set(failure, FAILURE_FILE, "cannot write '%s': %s", path, strerror(errno));
}
