// A login to the remote host that mends itself. It waits longer after each failure. If ssh wants a
// prompt that it cannot show, it waits to be told, since a host may shut out one who keeps failing.
#pragma once

#include "project/remote/login.h"

typedef struct {
    // Set by the caller.
    void *context;
    void (*on_change)(void *context);

    Remote remote; // has no host if the work is local
    Login login;

    // Private.
    uint64_t settings;
    unsigned failures;
    uv_timer_t retry;
} Link;

void link_open(Link *link, uv_loop_t *loop);
// Follows the config's `remote`; or stays local if `config` is NULL.
void link_aim(Link *link, const Config *config);
// Tries at once, unless it is connected or connecting.
void link_retry(Link *link, bool may_ask);
// Tells it how work over it went: a failure, or NULL.
void link_report(Link *link, const json_t *failure);
// Whether work can start.
bool link_is_ready(const Link *link);
// The board's `remote`.
json_t *link_describe(const Link *link);
void link_close(Link *link);
