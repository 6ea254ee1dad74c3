#include "lsp/progress.h"

#include "lsp/fields.h"
#include "lsp/rpc.h"
#include "watch/status.h"

#include <math.h>

// All of a project's tools at one moment.
typedef struct {
    json_t *tools;
    Text words;
    size_t busy;
    double done; // in tools, with a fraction for each that is under way
} Activity;

static void add_tool(Activity *activity, const char *name, const json_t *status, double now) {
    char *words = status_describe(status, now);
    json_t *tool = json_pack("{ss so}", "name", name, "words", json_text(words));
    json_object_update_missing(tool, (json_t *)status);
    json_array_append_new(activity->tools, tool);
    bool is_old = json_get_flag(status, "stale") && !status_is_busy(status);
    text_print(&activity->words, "%s%s: %s%s", activity->words.length ? "; " : "", name, words,
               is_old ? ", stale" : "");
    free(words);
    activity->busy += status_is_busy(status);
    activity->done += status_is_busy(status) ? fmax(status_progress(status, now), 0) : 1;
}

static Activity activity_of(const Project *project) {
    Activity activity = {.tools = json_array()};
    double now = status_now();
    const char *name;
    if (project->client && json_get_flag(client_project(project->client), "paused"))
        text_add(&activity.words, "paused");
    for (size_t i = 0; (name = project_tool(project, i)); i++) {
        const json_t *status = client_tool(project->client, "status", name);
        if (status)
            add_tool(&activity, name, status, now);
    }
    return activity;
}

static const char *state_of(const Project *project) {
    if (!project->client)
        return project->wanted ? "untrusted" : "closed";
    const json_t *summary = client_project(project->client);
    if (!summary)
        return "starting";
    if (json_is_object(field(summary, "problem")))
        return "stopped";
    const json_t *remote = field(summary, "remote");
    bool cut_off = json_says(remote, "state", "lost") || json_says(remote, "state", "login");
    return cut_off ? "offline" : "watching";
}

static json_t *status_of(const Workspace *workspace, const Project *project,
                         const Activity *activity) {
    char *uri = buffers_uri(&workspace->buffers, project->root);
    json_t *status =
        json_pack("{so ss ss so? sO}", "root", json_text(project->root), "uri", uri, "state",
                  state_of(project), "project",
                  project->client ? json_deep_copy(client_project(project->client)) : NULL, "tools",
                  activity->tools);
    bool has_words = json_says(status, "state", "watching") && activity->words.length;
    json_object_set_new(status, "text",
                        json_text(has_words ? text_string(&activity->words) : state_of(project)));
    free(uri);
    return status;
}

static void send_progress(Editor *editor, const Progress *progress, json_t *value) {
    rpc_notify(&editor->output, "$/progress",
               json_pack("{sI so}", "token", progress->token, "value", value));
}

static void report(Editor *editor, Progress *progress, const Activity *activity) {
    int percentage = (int)(100 * activity->done / (double)json_array_size(activity->tools));
    send_progress(editor, progress,
                  json_pack("{ss ss* so si}", "kind", progress->begun ? "report" : "begin", "title",
                            progress->begun ? NULL : "Heddle", "message",
                            json_text(text_string(&activity->words)), "percentage", percentage));
    progress->begun = true;
}

static void finish(Editor *editor, Progress *progress, const json_t *status) {
    if (progress->begun)
        send_progress(editor, progress,
                      json_pack("{ss sO}", "kind", "end", "message", field(status, "text")));
    *progress = (Progress){0};
}

// A token may not be used until the editor has accepted it.
static void request_report(Editor *editor, Progress *progress) {
    json_t *params = json_pack("{sI}", "token", editor->last_request + 1);
    progress->token = editor_ask(editor, "window/workDoneProgress/create", params);
}

static void announce(Editor *editor, const Workspace *workspace, Project *project) {
    Activity activity = activity_of(project);
    json_t *status = status_of(workspace, project, &activity);
    bool changed = !json_equal(status, project->announced);
    if (changed)
        rpc_notify(&editor->output, "heddle/status", json_incref(status));
    json_decref(project->announced);
    project->announced = status;

    Progress *progress = &project->progress;
    if (!activity.busy || !json_says(status, "state", "watching"))
        finish(editor, progress, status);
    else if (!progress->token && editor_can(editor, "window.workDoneProgress"))
        request_report(editor, progress);
    else if (progress->accepted && (changed || !progress->begun))
        report(editor, progress, &activity);
    json_decref(activity.tools);
    text_free(&activity.words);
}

void progress_announce(Editor *editor, Workspace *workspace) {
    LIST_EACH (project, &workspace->projects)
        announce(editor, workspace, project);
}

void progress_accept(Workspace *workspace, json_int_t request) {
    LIST_EACH (project, &workspace->projects)
        if (request && project->progress.token == request)
            project->progress.accepted = true;
}
