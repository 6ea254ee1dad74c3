#include "lsp/relay.h"

#include "lsp/fields.h"
#include "lsp/rpc.h"

// The client replaces a value and never alters one, so large results need no comparing.
static json_t *changes_between(json_t *before, json_t *now) {
    json_t *changes = json_object(), *value;
    const char *key;
    json_object_foreach (before, key, value)
        if (!json_object_get(now, key))
            json_object_set_new(changes, key, json_null());
    json_object_foreach (now, key, value)
        if (json_object_get(before, key) != value)
            json_object_set(changes, key, value);
    return changes;
}

static void relay(Editor *editor, Project *project) {
    bool is_shown = project->client && editor->preferences.board;
    json_t *now = is_shown ? json_copy((json_t *)client_board(project->client)) : NULL;
    json_t *changes = changes_between(project->relayed, now);
    if (json_object_size(changes))
        rpc_notify(&editor->output, "heddle/board",
                   json_pack("{so sO}", "root", json_text(project->root), "changes", changes));
    json_decref(changes);
    json_decref(project->relayed);
    project->relayed = now;
}

void relay_boards(Editor *editor, Workspace *workspace) {
    LIST_EACH (project, &workspace->projects)
        relay(editor, project);
}
