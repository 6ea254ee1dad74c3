// The board, as server-sent events. The first has all of it, and each later one what has changed
// since that page last read.
#pragma once

#include "serve/http.h"

typedef struct Listener Listener;

typedef struct {
    Http *http;
    const char *root;
    LIST(Listener *) listeners;
    uv_timer_t heartbeat;
} Feed;

void feed_open(Feed *feed, Http *http, const char *root, uv_loop_t *loop);
Reply feed_listen(Feed *feed, const HttpRequest *request, const json_t *board);
void feed_tell(Feed *feed, const json_t *changes);
// Ends every stream. The server is to be closed next.
void feed_close(Feed *feed);
