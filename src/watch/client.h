// How a face sees a project's engine. The client starts the engine if none is running, and again if
// it dies or is needed after an idle time, and keeps a copy of its board. docs/engine.md describes
// the board's keys and values.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <uv.h>

typedef struct Client Client;

typedef struct {
    const char *root; // the folder of heddle.yaml, absolute and without links
    bool local;       // run here, whatever `remote` says
    void *context;
    // Called from the loop. `changes` has each key that changed, with null if it is gone.
    void (*on_change)(void *context, const json_t *changes);
    void (*on_idle)(void *context); // the engine has exited until it is needed; may be NULL
} ClientOptions;

// Never fails: if there can be no engine, the board's `project` says why.
Client *client_open(uv_loop_t *loop, const ClientOptions *options);
// No callback follows. The loop must run on to free the client.
void client_close(Client *client);

// What these give is valid until the loop next runs.
const json_t *client_board(const Client *client);
// The value of `project`; NULL until the engine has answered.
const json_t *client_project(const Client *client);
// The value of PART/TOOL, where the part is "status", "result" or "console"; or NULL.
const json_t *client_tool(const Client *client, const char *part, const char *tool);

// Runs the tools again, even if nothing has changed, but for those that run only by hand.
void client_run_again(Client *client);
// Runs a tool that need not be enabled, such as scale. It stays on the board, and goes stale.
void client_run_once(Client *client, const char *tool);
// Ends every run, and lets no save start one; or goes on again.
void client_pause(Client *client, bool is_paused);
// Tells of a save, which matters where the file system reports none.
void client_notice_save(Client *client);
// Tells that this face has logged in to the remote host, so that the engine can share that.
void client_notice_login(Client *client);
