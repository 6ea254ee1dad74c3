#include "lsp/workspace.h"

#include "lsp/fields.h"
#include "lsp/uri.h"
#include "project/root.h"
#include "project/trust.h"

#include <string.h>

void workspace_add_folder(Workspace *workspace, const char *uri) {
    char *name = uri_to_path(uri);
    if (!name)
        return;
    workspace_remove_folder(workspace, uri);
    buffers_learn_folder(&workspace->buffers, name);
    LIST_ADD(&workspace->folders, path_resolve(name));
    free(name);
}

void workspace_remove_folder(Workspace *workspace, const char *uri) {
    char *name = uri_to_path(uri);
    if (!name)
        return;
    char *path = path_resolve(name);
    LIST_EACH (folder, &workspace->folders) {
        if (strcmp(*folder, path) != 0)
            continue;
        free(*folder);
        *folder = workspace->folders.items[--workspace->folders.count];
        break;
    }
    free(path);
    free(name);
}

const char *project_tool(const Project *project, size_t index) {
    const json_t *summary = project->client ? client_project(project->client) : NULL;
    return json_string_value(json_array_get(field(summary, "tools"), index));
}

bool project_holds(const Project *project, const char *folder) {
    char *root = root_find(folder);
    bool holds = root && strcmp(root, project->root) == 0;
    free(root);
    return holds;
}

char *project_explain_trust(const Project *project) {
    return string_format("Heddle runs nothing in %s, since that folder is not trusted. If you "
                         "trust the commands in its " PROJECT_FILE ", run 'heddle trust' there.",
                         project->root);
}

// Frees the message.
static void tell_once(Workspace *workspace, Editor *editor, const char *topic, char *message) {
    if (!workspace->told)
        workspace->told = json_object();
    if (!json_object_get(workspace->told, topic))
        editor_tell_user(editor, message);
    json_object_set_new_nocheck(workspace->told, topic, json_true());
    free(message);
}

static void want_project_of(Workspace *workspace, const char *folder) {
    char *root = root_find(folder);
    if (!root)
        return;
    LIST_EACH (project, &workspace->projects) {
        if (strcmp(project->root, root) == 0) {
            project->wanted = true;
            free(root);
            return;
        }
    }
    LIST_ADD(&workspace->projects,
             (Project){.root = root, .wanted = true, .rewrite = json_object()});
}

// Returns whether an engine was started or stopped.
static bool follow_trust(Workspace *workspace, Editor *editor, Project *project) {
    bool may_run = project->wanted && trust_covers(project->root);
    if (project->wanted && !may_run)
        tell_once(workspace, editor, project->root, project_explain_trust(project));
    if (may_run == (project->client != NULL))
        return false;
    if (may_run) {
        ClientOptions options = workspace->engine;
        options.root = project->root;
        project->client = client_open(workspace->loop, &options);
    } else {
        client_close(project->client);
        project->client = NULL;
    }
    return true;
}

static void suggest_init(Workspace *workspace, Editor *editor) {
    if (!workspace->folders.count && !workspace->buffers.open.count)
        return;
    const char *folder = workspace->folders.count ? workspace->folders.items[0]
                                                  : workspace->buffers.open.items[0].folder;
    tell_once(workspace, editor, "init",
              string_format("Heddle found no " PROJECT_FILE " in %s or above. Run 'heddle init' in "
                            "your program's folder to have it checked at each save.",
                            folder));
}

bool workspace_survey(Workspace *workspace, Editor *editor) {
    size_t known = workspace->projects.count;
    LIST_EACH (project, &workspace->projects)
        project->wanted = false;
    LIST_EACH (folder, &workspace->folders)
        want_project_of(workspace, *folder);
    LIST_EACH (buffer, &workspace->buffers.open)
        want_project_of(workspace, buffer->folder);
    bool changed = workspace->projects.count != known;
    LIST_EACH (project, &workspace->projects)
        if (follow_trust(workspace, editor, project) || !project->wanted)
            changed = true;
    if (!workspace->projects.count)
        suggest_init(workspace, editor);
    return changed;
}

static void project_free(Project *project) {
    if (project->client)
        client_close(project->client);
    json_decref(project->announced);
    json_decref(project->relayed);
    json_decref(project->rewrite);
    free(project->root);
}

void workspace_sweep(Workspace *workspace) {
    size_t kept = 0;
    LIST_EACH (project, &workspace->projects) {
        if (project->wanted)
            workspace->projects.items[kept++] = *project;
        else
            project_free(project);
    }
    workspace->projects.count = kept;
}

void workspace_each_client(Workspace *workspace, void (*call)(Client *client)) {
    LIST_EACH (project, &workspace->projects)
        if (project->client)
            call(project->client);
}

void workspace_free(Workspace *workspace) {
    LIST_EACH (project, &workspace->projects)
        project_free(project);
    LIST_FREE(&workspace->projects);
    LIST_EACH (folder, &workspace->folders)
        free(*folder);
    LIST_FREE(&workspace->folders);
    buffers_free(&workspace->buffers);
    json_decref(workspace->told);
    *workspace = (Workspace){0};
}
