// A child process that answers in lines of JSON, and that ends when its standard input does. So it
// cannot outlive us, on this machine or on another, however we end.
#pragma once

#include "base/arguments.h"

#include <jansson.h>
#include <stdbool.h>
#include <uv.h>

typedef struct Peer Peer;

typedef struct {
    Arguments command;  // the first word is looked for in PATH
    bool is_heddle;     // it is this same executable instead
    bool is_background; // in a session of its own, which no terminal reaches
    void *context;
    void (*on_message)(void *context, json_t *message);
    void (*on_errors)(void *context, const char *bytes, size_t length); // or NULL
    // Called once, from the loop; the peer is gone by then. `status` is as a shell gives it, and
    // `errors` is the end of its standard error.
    void (*on_end)(void *context, int status, const char *errors);
} PeerOptions;

Peer *peer_start(uv_loop_t *loop, const PeerOptions *options);
// Ends its input, and kills it if it is still there after a few seconds.
void peer_dismiss(Peer *peer);
// The same, and no on_end follows. Unlike one that is abandoned, it leaves no zombie.
void peer_release(Peer *peer);
// Ends its input, and forgets it. No callback follows.
void peer_abandon(Peer *peer);
// Takes over the message.
void peer_send(Peer *peer, json_t *message);
// Sends it an empty message.
void peer_nudge(Peer *peer);
