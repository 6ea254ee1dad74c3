#include "cli/watch_log.h"

#include "tools/json.h"
#include "watch/status.h"

#include <string.h>

static void print_json(json_t *line) {
    json_dumpf(line, stdout, JSON_COMPACT | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(line);
}

// Takes over the text.
static void print_if_new(Text *text, Text *last) {
    if (strcmp(text_string(text), text_string(last)) != 0)
        fputs(text_string(text), stdout);
    text_free(last);
    *last = *text;
}

static void log_project(WatchLog *log) {
    Text trouble = {0};
    if (log->json)
        print_json(json_pack("{si so}", "schema", 1, "project",
                             json_deep_copy(client_project(log->view.client))));
    else
        view_add_trouble(log->view, &trouble);
    print_if_new(&trouble, &log->trouble);
    bool is_paused = json_get_flag(client_project(log->view.client), "paused");
    if (!log->json && is_paused != log->is_paused)
        puts(is_paused ? "Paused; 'heddle resume' goes on." : "Resumed.");
    log->is_paused = is_paused;
}

static void log_tool_as_json(const WatchLog *log, const char *tool, const json_t *status,
                             bool with_result) {
    const json_t *result = client_tool(log->view.client, "result", tool);
    json_t *line = json_pack("{si ss}", "schema", 1, "tool", tool);
    json_object_update_new(line, json_deep_copy(status));
    if (result && with_result) {
        json_t *data = json_object_get(result, "data");
        json_object_set_new(line, "result",
                            json_is_object(data) ? json_incref(data)
                                                 : json_pack("{si sO}", "schema", 1, "failure",
                                                             json_object_get(result, "failure")));
        json_object_set_new(line, "console",
                            json_deep_copy(client_tool(log->view.client, "console", tool)));
    }
    print_json(line);
}

static void log_tool_as_text(WatchLog *log, const char *tool, const json_t *status) {
    Text findings = {0}, rest = {0};
    bool is_done = !status_is_busy(status);
    bool has_news = is_done || json_get_flag(status, "interim");
    if (has_news)
        view_add_findings(log->view, tool, &findings);
    if (is_done)
        view_add_details(log->view, tool, 1, &rest);
    view_add_status(log->view, tool, json_get_flag(status, "stale"), &rest);
    if (has_news || json_says(status, "state", "waiting"))
        print_if_new(&findings, &log->findings);
    fputs(text_string(&rest), stdout);
    text_free(&rest);
}

static bool has_key(const json_t *changes, const char *part, const char *tool) {
    char *key = string_format("%s/%s", part, tool);
    bool has = json_object_get(changes, key);
    free(key);
    return has;
}

void watch_log_changes(WatchLog *log, const json_t *changes) {
    if (json_object_get(changes, "project"))
        log_project(log);
    JSON_EACH (name, view_tools(log->view)) {
        const char *tool = json_string_value(name);
        const json_t *status = client_tool(log->view.client, "status", tool);
        if (!has_key(changes, "status", tool))
            continue;
        if (log->json)
            log_tool_as_json(log, tool, status,
                             !status_is_busy(status) || has_key(changes, "result", tool));
        else
            log_tool_as_text(log, tool, status);
    }
    fflush(stdout);
}

void watch_log_free(WatchLog *log) {
    text_free(&log->trouble);
    text_free(&log->findings);
}
