// The projects that the editor's folders and open files belong to. Only a trusted one has an
// engine.
#pragma once

#include "lsp/buffers.h"
#include "watch/client.h"

// A progress report, from the request that creates it to its end.
typedef struct {
    json_int_t token; // also that request's id; 0 if there is no report
    bool accepted, begun;
} Progress;

typedef struct {
    char *root;
    bool wanted;       // false once nothing in the editor leads to it
    Client *client;    // NULL unless it is wanted and trusted
    json_t *announced; // the latest `heddle/status`, or NULL
    json_t *relayed;   // the board as the editor has it, or NULL
    json_t *rewrite;   // the last question to `heddle loops`, and its answer
    Progress progress;
} Project;

// All but the first two starts zeroed.
typedef struct {
    uv_loop_t *loop;
    ClientOptions engine; // for every project, but for the root
    Buffers buffers;
    LIST(char *) folders; // without links
    LIST(Project) projects;
    json_t *told; // what the user has been told, and will not be again
} Workspace;

void workspace_add_folder(Workspace *workspace, const char *uri);
void workspace_remove_folder(Workspace *workspace, const char *uri);

// Looks again for projects and for trust in them, starts and stops engines to match, and tells the
// user what is missing. Returns whether anything changed.
bool workspace_survey(Workspace *workspace, Editor *editor);
// Forgets the projects that are no longer wanted.
void workspace_sweep(Workspace *workspace);
void workspace_each_client(Workspace *workspace, void (*call)(Client *client));
// The loop must run on to free the clients.
void workspace_free(Workspace *workspace);

// The enabled tool at `index`, or NULL after the last.
const char *project_tool(const Project *project, size_t index);
bool project_holds(const Project *project, const char *folder);
// What to do about a project that is not trusted. The caller frees it.
char *project_explain_trust(const Project *project);
