#include "cli/watch_view.h"

#include "base/diagnostic_print.h"
#include "cli/report.h"
#include "project/result_json.h"
#include "tools/json.h"
#include "watch/status.h"

#include <string.h>

enum {
    LEAST_NAME_WIDTH = 7,
    LOG_BYTES = 8192,
};

static void add_styled(View view, const char *style, const char *string, Text *text) {
    text_add(text, view.color ? style : "");
    text_add_escaped(text, string, strlen(string));
    text_add(text, view.color ? "\033[0m" : "");
}

json_t *view_tools(View view) {
    return json_object_get(client_project(view.client), "tools");
}

static void add_failure(View view, const json_t *object, Text *text) {
    Arena arena = {0};
    Failure failure = {0};
    failure_from_json(&failure, object, &arena);
    if (failure.kind) {
        text_keep_tail(&failure.log, LOG_BYTES);
        text_add_escaped_lines(text, text_string(&failure.log), failure.log.length);
        if (failure.log.length && failure.log.bytes[failure.log.length - 1] != '\n')
            text_add_char(text, '\n');
        report_format_failure(text, &failure, NULL, view.color);
        text_add_char(text, '\n');
    }
    failure_free(&failure);
    arena_free(&arena);
}

static void add_restless_file(View view, const char *file, Text *text) {
    add_styled(view, "\033[1;33m", file, text);
    text_add(text, " keeps changing, and each change starts the tools again.\n"
                   "If the program does not read it, list it under 'outputs' in heddle.yaml.\n\n");
}

void view_add_trouble(View view, Text *text) {
    const json_t *project = client_project(view.client),
                 *remote = json_object_get(project, "remote");
    add_failure(view, json_object_get(project, "problem"), text);
    if (*json_get_text(remote, "message"))
        add_failure(view, remote, text);
    if (*json_get_text(project, "restless"))
        add_restless_file(view, json_get_text(project, "restless"), text);
}

static const char *style_of(const json_t *status, const json_t *result) {
    if (status_is_busy(status))
        return json_get_flag(status, "interim") ? "\033[1;31m" : "\033[36m";
    bool is_doubtful = json_get_flag(result, "doubtful") || json_object_get(status, "partial");
    if (json_says(status, "state", "idle"))
        return "\033[2m";
    if (json_says(status, "state", "clean"))
        return is_doubtful                      ? "\033[1;33m"
               : json_get_flag(status, "stale") ? "\033[2m"
                                                : "\033[1;32m";
    return json_says(status, "state", "failed") ? "\033[1;33m" : "\033[1;31m";
}

static void add_age(View view, const json_t *status, Text *text) {
    char *age = status_age(status, status_now());
    const char *stale = json_get_flag(status, "stale") ? ", stale" : "";
    char *words =
        status_is_busy(status) && !json_get_flag(status, "interim")
            ? string_format("  was: %s, %s%s", json_get_text(status, "summary"), age, stale)
            : string_format("  %s%s", age, stale);
    if (*age && (*stale || !json_get_flag(status, "interim")))
        add_styled(view, "\033[2m", words, text);
    free(words);
    free(age);
}

void view_add_status(View view, const char *tool, bool with_age, Text *text) {
    const json_t *status = client_tool(view.client, "status", tool);
    size_t width = LEAST_NAME_WIDTH;
    JSON_EACH (name, view_tools(view))
        width = json_string_length(name) > width ? json_string_length(name) : width;
    char *words = status_describe(status, status_now());
    add_styled(view, "\033[1m", tool, text);
    text_print(text, "%*s", (int)(width - strlen(tool) + 2), "");
    if (json_says(status, "state", "failed"))
        add_styled(view, style_of(status, NULL), "failed: ", text);
    add_styled(view, style_of(status, client_tool(view.client, "result", tool)), words, text);
    free(words);
    if (with_age)
        add_age(view, status, text);
    if (json_says(status, "when", "manual") && !status_is_busy(status))
        add_styled(view, "\033[2m", "  (by hand)", text);
    text_add_char(text, '\n');
}

void view_add_findings(View view, const char *tool, Text *text) {
    const json_t *object = client_tool(view.client, "result", tool);
    Result result = {0};
    result_from_json(&result, object);
    report_format_findings(text, &result, false, view.color);
    add_failure(view, json_object_get(object, "failure"), text);
    result_free(&result);
}

void view_add_details(View view, const char *tool, size_t most_advice, Text *text) {
    Result result = {0};
    result_from_json(&result, client_tool(view.client, "result", tool));
    if (most_advice == SIZE_MAX && result.figures.count) {
        report_format_figures(text, &result, 2, view.color);
        text_add_char(text, '\n');
    }
    Result best = {.sources = result.sources};
    LIST_EACH (finding, &result.findings)
        if (finding->why && best.findings.count < most_advice)
            LIST_ADD(&best.findings, *finding);
    report_format_findings(text, &best, true, view.color);
    LIST_FREE(&best.findings);
    result_free(&result);
}

void view_add_console(View view, const char *tool, Text *text) {
    const json_t *console = client_tool(view.client, "console", tool);
    if (json_string_length(console))
        text_add_escaped_lines(text, json_string_value(console), json_string_length(console));
    else
        text_add(text, "The build and the program have printed nothing.\n");
}
