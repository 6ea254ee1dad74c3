// Passes the page's questions about loop nests to `heddle loops serve`. Slow questions have
// processes of their own, so that a drag never waits for one.
#pragma once

#include "project/peer.h"
#include "serve/http.h"

typedef struct {
    Peer *peer;
    LIST(Promise *) promises; // in the order of their questions
} Lane;

// A zeroed set has started no process.
typedef struct {
    Lane quick, slow, measuring;
} Studios;

Reply studios_ask(Studios *studios, Http *http, const char *root, const HttpRequest *request);
// Ends the processes that owe no answer. The next question starts one again.
void studios_rest(Studios *studios);
void studios_close(Studios *studios);
