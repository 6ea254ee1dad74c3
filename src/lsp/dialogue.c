#include "lsp/dialogue.h"

#include "lsp/answers.h"
#include "lsp/diagnostics.h"
#include "lsp/fields.h"
#include "lsp/progress.h"
#include "lsp/relay.h"
#include "lsp/rpc.h"
#include "lsp/sites.h"
#include "lsp/uri.h"

#include <string.h>

#define RUN_AGAIN "heddle.runAgain"
#define RUN_ONCE "heddle.runOnce"
#define PAUSE "heddle.pause"
#define RESUME "heddle.resume"

enum {
    SYNC_INCREMENTAL = 2,
};

// A method has one of these functions. Those for requests return NULL if the parameters are wrong.
typedef struct {
    const char *name;
    json_t *(*request)(Dialogue *dialogue, const json_t *params);
    json_t *(*about_file)(Tracker *tracker, const json_t *params);
    void (*notification)(Dialogue *dialogue, const json_t *params);
} Method;

static void for_folders(Dialogue *dialogue, json_t *folders,
                        void (*call)(Workspace *workspace, const char *uri)) {
    JSON_EACH (folder, folders)
        call(&dialogue->workspace, field_string(folder, "uri"));
}

static void add_first_folders(Dialogue *dialogue, const json_t *params) {
    for_folders(dialogue, field(params, "workspaceFolders"), workspace_add_folder);
    if (!dialogue->workspace.folders.count)
        workspace_add_folder(&dialogue->workspace, field_string(params, "rootUri"));
    if (!dialogue->workspace.folders.count) {
        char *uri = uri_from_path(json_get_text(params, "rootPath"));
        workspace_add_folder(&dialogue->workspace, uri);
        free(uri);
    }
}

static json_t *capabilities(const Editor *editor) {
    json_t *all =
        json_pack("{ss sb sb s{} s{s[ssss]}}", "positionEncoding", editor_encoding_name(editor),
                  "hoverProvider", true, "inlayHintProvider", true, "codeLensProvider",
                  "executeCommandProvider", "commands", RUN_AGAIN, RUN_ONCE, PAUSE, RESUME);
    if (editor->takes_edits)
        json_object_set_new(all, "codeActionProvider",
                            json_pack("{s[s]}", "codeActionKinds", "quickfix"));
    json_object_set_new(
        all, "textDocumentSync",
        json_pack("{sb si sb}", "openClose", true, "change", SYNC_INCREMENTAL, "save", true));
    json_object_set_new(all, "workspace",
                        json_pack("{s{sb sb}}", "workspaceFolders", "supported", true,
                                  "changeNotifications", true));
    return all;
}

static json_t *initialize(Dialogue *dialogue, const json_t *params) {
    if (!json_is_object(params))
        return NULL;
    editor_meet(&dialogue->editor, params);
    add_first_folders(dialogue, params);
    dialogue->editor_process = (pid_t)field_index(params, "processId");
    dialogue->published = json_object();
    dialogue->sites_seen = json_array();
    dialogue->stage = STAGE_SERVING;
    dialogue->needs_survey = true;
    return json_pack("{so s{ss ss}}", "capabilities", capabilities(&dialogue->editor), "serverInfo",
                     "name", "heddle", "version", HEDDLE_VERSION);
}

static json_t *shut_down(Dialogue *dialogue, const json_t *params) {
    (void)params;
    workspace_free(&dialogue->workspace);
    dialogue->stage = STAGE_SHUT_DOWN;
    return json_null();
}

static json_t *run_once(Dialogue *dialogue, const json_t *arguments) {
    const char *root = json_string_value(json_array_get(arguments, 0));
    const char *tool = json_string_value(json_array_get(arguments, 1));
    LIST_EACH (project, &dialogue->workspace.projects) {
        if (root && tool && project->client && strcmp(project->root, root) == 0) {
            client_run_once(project->client, tool);
            return json_null();
        }
    }
    return NULL;
}

// With no root, it is for every project.
static json_t *set_pause(Dialogue *dialogue, const json_t *arguments, bool is_paused) {
    const char *root = json_string_value(json_array_get(arguments, 0));
    bool is_found = false;
    LIST_EACH (project, &dialogue->workspace.projects) {
        if (project->client && (!root || strcmp(project->root, root) == 0)) {
            client_pause(project->client, is_paused);
            is_found = true;
        }
    }
    return is_found ? json_null() : NULL;
}

static json_t *execute_command(Dialogue *dialogue, const json_t *params) {
    if (json_says(params, "command", RUN_ONCE))
        return run_once(dialogue, field(params, "arguments"));
    if (json_says(params, "command", PAUSE) || json_says(params, "command", RESUME))
        return set_pause(dialogue, field(params, "arguments"), json_says(params, "command", PAUSE));
    if (!json_says(params, "command", RUN_AGAIN))
        return NULL;
    workspace_each_client(&dialogue->workspace, client_run_again);
    return json_null();
}

static void did_open(Dialogue *dialogue, const json_t *params) {
    buffers_open(&dialogue->workspace.buffers, field(params, "textDocument"));
    dialogue->needs_survey = true;
}

static void did_change(Dialogue *dialogue, const json_t *params) {
    buffers_change(&dialogue->workspace.buffers, &dialogue->editor, params);
}

// Every project is told, since one may include files from outside its folder.
static void did_save(Dialogue *dialogue, const json_t *params) {
    (void)params;
    workspace_each_client(&dialogue->workspace, client_notice_save);
    dialogue->needs_survey = true;
}

static void did_close(Dialogue *dialogue, const json_t *params) {
    buffers_close(&dialogue->workspace.buffers, field_string(params, "textDocument.uri"));
    dialogue->needs_survey = true;
}

static void did_change_folders(Dialogue *dialogue, const json_t *params) {
    for_folders(dialogue, field(params, "event.removed"), workspace_remove_folder);
    for_folders(dialogue, field(params, "event.added"), workspace_add_folder);
    dialogue->needs_survey = true;
}

static void did_change_settings(Dialogue *dialogue, const json_t *params) {
    editor_configure(&dialogue->editor, field(params, "settings"));
}

static const Method methods[] = {
    {"initialize", .request = initialize},
    {"shutdown", .request = shut_down},
    {"workspace/executeCommand", .request = execute_command},
    {"textDocument/hover", .about_file = answer_hover},
    {"textDocument/inlayHint", .about_file = answer_inlay_hints},
    {"textDocument/codeLens", .about_file = answer_code_lenses},
    {"textDocument/codeAction", .about_file = answer_code_actions},
    {"textDocument/didOpen", .notification = did_open},
    {"textDocument/didChange", .notification = did_change},
    {"textDocument/didSave", .notification = did_save},
    {"textDocument/didClose", .notification = did_close},
    {"workspace/didChangeWorkspaceFolders", .notification = did_change_folders},
    {"workspace/didChangeConfiguration", .notification = did_change_settings},
};

// One with no function, if there is no such method.
static Method find_method(const char *name) {
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (strcmp(methods[i].name, name) == 0)
            return methods[i];
    return (Method){.name = name};
}

static json_t *answer_about_file(Dialogue *dialogue, Method method, const json_t *params) {
    const char *uri = field_string(params, "textDocument.uri");
    if (!uri)
        return NULL;
    char *name = uri_to_path(uri), *path = name ? path_resolve(name) : NULL;
    Tracker tracker = {&dialogue->workspace, &dialogue->editor, .focus = path ? path : ""};
    json_t *result = method.about_file(&tracker, params);
    tracker_free(&tracker);
    free(path);
    free(name);
    return result;
}

static void answer(Dialogue *dialogue, json_t *id, Method method, const json_t *params) {
    json_t *result = method.request ? method.request(dialogue, params)
                                    : answer_about_file(dialogue, method, params);
    if (result)
        rpc_answer(&dialogue->editor.output, id, result);
    else
        rpc_refuse(&dialogue->editor.output, id, RPC_INVALID_PARAMS,
                   "the parameters of '%s' are not valid", method.name);
}

static void take_request(Dialogue *dialogue, json_t *id, Method method, const json_t *params) {
    Text *output = &dialogue->editor.output;
    bool is_first = method.request == initialize;
    if (dialogue->stage == STAGE_SHUT_DOWN)
        rpc_refuse(output, id, RPC_INVALID_REQUEST, "the server has been shut down");
    else if (dialogue->stage == STAGE_NEW && !is_first)
        rpc_refuse(output, id, RPC_NOT_INITIALIZED, "'initialize' must come first");
    else if (dialogue->stage == STAGE_SERVING && is_first)
        rpc_refuse(output, id, RPC_INVALID_REQUEST, "'initialize' may come only once");
    else if (!method.request && !method.about_file)
        rpc_refuse(output, id, RPC_METHOD_NOT_FOUND, "there is no request '%.80s'", method.name);
    else
        answer(dialogue, id, method, params);
}

static void take_notification(Dialogue *dialogue, Method method, const json_t *params) {
    if (strcmp(method.name, "exit") == 0) {
        dialogue->told_to_exit = true;
    } else if (dialogue->stage == STAGE_SERVING && method.notification) {
        method.notification(dialogue, params);
        dialogue->has_news = true;
    }
}

static void take_message(Dialogue *dialogue, const json_t *message) {
    json_t *id = field(message, "id");
    const json_t *params = field(message, "params");
    const char *name = field_string(message, "method");
    bool has_id = json_is_number(id) || json_is_string(id);
    if (!field(message, "method") && (field(message, "result") || field(message, "error"))) {
        if (!json_is_object(field(message, "error")))
            progress_accept(&dialogue->workspace, json_integer_value(id));
    } else if (!name || (id && !has_id) || !json_says(message, "jsonrpc", "2.0")) {
        rpc_refuse(&dialogue->editor.output, has_id ? id : NULL, RPC_INVALID_REQUEST,
                   "this is not a JSON-RPC 2.0 request, notification or response");
    } else if (id) {
        take_request(dialogue, id, find_method(name), params);
    } else {
        take_notification(dialogue, find_method(name), params);
    }
}

static void take_body(Dialogue *dialogue) {
    json_error_t error;
    json_t *message = rpc_parse(&dialogue->frame.body, &error);
    if (message)
        take_message(dialogue, message);
    else
        rpc_refuse(&dialogue->editor.output, NULL, RPC_PARSE_ERROR, "not JSON: %s", error.text);
    json_decref(message);
}

size_t dialogue_read(Dialogue *dialogue, const char *bytes, size_t length) {
    Text *output = &dialogue->editor.output;
    size_t used;
    FrameState state = frame_read(&dialogue->frame, bytes, length, &used);
    if (state == FRAME_WHOLE)
        take_body(dialogue);
    else if (state == FRAME_NO_LENGTH)
        rpc_refuse(output, NULL, RPC_PARSE_ERROR, "the header has no valid Content-Length");
    else if (state == FRAME_TOO_LONG)
        rpc_refuse(output, NULL, RPC_INVALID_REQUEST, "a message may have at most %d MiB",
                   FRAME_LIMIT_MIB);
    return used;
}

static void refresh_sites(Dialogue *dialogue) {
    Editor *editor = &dialogue->editor;
    json_t *now = sites_fingerprint(&dialogue->workspace, editor);
    bool changed = !json_equal(now, dialogue->sites_seen);
    json_decref(dialogue->sites_seen);
    dialogue->sites_seen = now;
    if (changed && editor_can(editor, "workspace.inlayHint.refreshSupport"))
        editor_ask(editor, "workspace/inlayHint/refresh", NULL);
    if (changed && editor_can(editor, "workspace.codeLens.refreshSupport"))
        editor_ask(editor, "workspace/codeLens/refresh", NULL);
}

void dialogue_update(Dialogue *dialogue) {
    if (dialogue->stage != STAGE_SERVING)
        return;
    if (dialogue->needs_survey && workspace_survey(&dialogue->workspace, &dialogue->editor))
        dialogue->has_news = true;
    if (dialogue->has_news) {
        diagnostics_publish(&dialogue->editor, &dialogue->workspace, dialogue->published);
        refresh_sites(dialogue);
    }
    dialogue->has_news = dialogue->needs_survey = false;
    progress_announce(&dialogue->editor, &dialogue->workspace);
    relay_boards(&dialogue->editor, &dialogue->workspace);
    workspace_sweep(&dialogue->workspace);
}

void dialogue_free(Dialogue *dialogue) {
    workspace_free(&dialogue->workspace);
    editor_free(&dialogue->editor);
    frame_free(&dialogue->frame);
    json_decref(dialogue->published);
    json_decref(dialogue->sites_seen);
}
