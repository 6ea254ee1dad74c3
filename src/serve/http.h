// libmicrohttpd on a libuv loop, listening on loopback alone.
#pragma once

#include "project/failure.h"

#include <microhttpd.h>
#include <uv.h>

typedef struct MHD_Connection Connection;

typedef struct {
    Connection *connection;
    const char *method, *path;
    const Text *body;
} HttpRequest;

// Either a body, or a response that the caller has made. Sending frees them.
typedef struct {
    unsigned status;
    const char *type;
    Text body;
    struct MHD_Response *stream;
    const char *header;
    char *value;
} Reply;

typedef struct {
    // Set by the caller.
    void *context;
    // Called before the body is read. A reply with a status turns the request away.
    Reply (*screen)(void *context, const HttpRequest *request);
    Reply (*answer)(void *context, const HttpRequest *request);

    unsigned port;

    // Private.
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer;
} Http;

// A port of 0 is any that is free.
bool http_open(Http *http, uv_loop_t *loop, unsigned port, Failure *failure);
// To be called after a connection has been resumed.
void http_wake(Http *http);
// No connection may be suspended.
void http_close(Http *http);

// Each is empty if it was not sent.
const char *http_header(const HttpRequest *request, const char *name);
const char *http_parameter(const HttpRequest *request, const char *name);
// A sentence, as plain text.
Reply http_say(unsigned status, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Takes the value.
Reply http_json(json_t *value);

// A reply of JSON whose body is yet to come. Each promise must be kept before http_close.
typedef struct Promise Promise;
Reply http_promise(Http *http, const HttpRequest *request, Promise **promise);
// Takes both.
void http_keep(Promise *promise, char *body);
