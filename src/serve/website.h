// The workbench's server: a face of the engine, with the routes of docs/workbench.md.
#pragma once

#include "serve/feed.h"
#include "serve/guard.h"
#include "serve/inquiries.h"
#include "serve/studios.h"
#include "serve/traces.h"
#include "watch/client.h"

typedef struct {
    // Set by the caller.
    const char *root; // which is the current folder
    bool local;
    unsigned port; // or 0
    Traces traces; // its `given` and `is_in_project`
    void *context;
    void (*on_project)(void *context, const json_t *project); // when the board's changes

    Client *client;
    Guard guard;
    Http http;

    // Private.
    Feed feed;
    Studios studios;
    Inquiries inquiries;
    Text page;
    json_t *bare_board; // outside a project, where there is no engine
} Website;

// Fails with nothing to close.
bool website_open(Website *site, uv_loop_t *loop, Failure *failure);
// Starts the engine, if there is none.
void website_connect(Website *site, uv_loop_t *loop);
void website_close(Website *site);
