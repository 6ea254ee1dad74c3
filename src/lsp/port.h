// Standard input or output, which may be a pipe, a socket, a terminal or a file. None of them ever
// makes the loop wait.
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef struct {
    int descriptor;
    int event; // UV_READABLE or UV_WRITABLE
    void (*on_ready)(void *context);
    void *context;
    // Set by port_open.
    bool can_poll; // a file cannot be polled, and is always ready
    uv_poll_t poll;
    uv_idle_t idle;
} Port;

// Makes the descriptor non-blocking.
void port_open(Port *port, uv_loop_t *loop);
// Whether to be called while it is ready, or has failed.
void port_watch(Port *port, bool wanted);
void port_close(Port *port);
