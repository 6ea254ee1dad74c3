// The engine's end of the board of docs/engine.md: keys and values that each face has a copy of.
#pragma once

#include "base/list.h"
#include "project/failure.h"

#include <uv.h>

typedef struct Face Face;

typedef struct {
    // Set by the caller.
    void *context;
    void (*on_request)(void *context, const json_t *request);
    void (*on_faces_change)(void *context); // one has said hello, or has left

    // Private.
    json_t *values;
    LIST(Face *) faces;
    char *socket_path, *lock_path;
    int listener, lock;
    uv_poll_t door;
    uv_timer_t flush;
} Board;

// The path of the socket for a project, which the caller frees; or NULL.
char *board_address(const char *root, Failure *failure);
// Returns a socket that is bound or connected to a path, or -1.
int board_socket(const char *path, bool listens);

// Fails, leaving nothing to close, if the project has an engine already.
bool board_open(Board *board, uv_loop_t *loop, const char *root);
void board_close(Board *board);
// Takes over the value; NULL removes the key. What is set in one turn of the loop is sent together.
void board_set(Board *board, const char *key, json_t *value);
// The first message of each face, as a list for the caller to free.
json_t *board_hellos(const Board *board);
