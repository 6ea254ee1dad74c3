#include "serve/http.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_BODY = 16 << 20,
    MOST_CONNECTIONS = 256,
    IDLE_SECONDS = 60,
    BLOCK_BYTES = 64 << 10,
};

static const char *const usual_headers[][2] = {
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
};

// A value with a NUL in it would pass for its first part.
static const char *look_up(const HttpRequest *request, enum MHD_ValueKind kind, const char *name) {
    const char *value = NULL;
    size_t length = 0;
    MHD_lookup_connection_value_n(request->connection, kind, name, strlen(name), &value, &length);
    return value && strlen(value) == length ? value : "";
}

const char *http_header(const HttpRequest *request, const char *name) {
    return look_up(request, MHD_HEADER_KIND, name);
}

const char *http_parameter(const HttpRequest *request, const char *name) {
    return look_up(request, MHD_GET_ARGUMENT_KIND, name);
}

Reply http_say(unsigned status, const char *format, ...) {
    Reply reply = {status, .type = "text/plain; charset=utf-8"};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&reply.body, format, arguments);
    va_end(arguments);
    return reply;
}

Reply http_json(json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15));
    Reply reply = {MHD_HTTP_OK, .type = "application/json"};
    text_add(&reply.body, text);
    free(text);
    json_decref(value);
    return reply;
}

// It is freed when it is kept and its connection has gone.
struct Promise {
    Http *http;
    Connection *connection;
    char *body;
    size_t length;
    bool is_suspended;
};

static void free_if_done(Promise *promise) {
    if (promise->connection || !promise->body)
        return;
    free(promise->body);
    free(promise);
}

static ssize_t give_bytes(void *context, uint64_t position, char *block, size_t room) {
    Promise *promise = context;
    promise->is_suspended = !promise->body;
    if (promise->is_suspended) {
        MHD_suspend_connection(promise->connection);
        return 0;
    }
    size_t length = promise->length - position < room ? promise->length - position : room;
    memcpy(block, promise->body + position, length);
    return length ? (ssize_t)length : MHD_CONTENT_READER_END_OF_STREAM;
}

static void on_reply_end(void *context) {
    ((Promise *)context)->connection = NULL;
    free_if_done(context);
}

Reply http_promise(Http *http, const HttpRequest *request, Promise **promise) {
    *promise = memory_new(sizeof **promise);
    **promise = (Promise){http, .connection = request->connection};
    return (Reply){MHD_HTTP_OK, "application/json",
                   .stream = MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES,
                                                               give_bytes, *promise, on_reply_end)};
}

void http_keep(Promise *promise, char *body) {
    promise->body = body;
    promise->length = strlen(body);
    if (promise->is_suspended)
        MHD_resume_connection(promise->connection);
    http_wake(promise->http);
    free_if_done(promise);
}

static enum MHD_Result send_reply(Connection *connection, Reply reply) {
    size_t length = reply.body.length;
    struct MHD_Response *response =
        reply.stream ? reply.stream
                     : MHD_create_response_from_buffer(length, text_release(&reply.body),
                                                       MHD_RESPMEM_MUST_FREE);
    for (size_t i = 0; i < COUNT_OF(usual_headers); i++)
        MHD_add_response_header(response, usual_headers[i][0], usual_headers[i][1]);
    if (reply.type)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, reply.type);
    if (reply.header)
        MHD_add_response_header(response, reply.header, reply.value);
    enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    free(reply.value);
    return result;
}

static enum MHD_Result begin(Http *http, const HttpRequest *request, void **state) {
    Reply refusal = http->screen(http->context, request);
    if (!refusal.status &&
        strtoull(http_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH), NULL, 10) > LARGEST_BODY)
        refusal = http_say(MHD_HTTP_CONTENT_TOO_LARGE, "A file may have up to %d MiB.",
                           LARGEST_BODY >> 20);
    if (refusal.status)
        return send_reply(request->connection, refusal);
    *state = memory_new(sizeof(Text));
    return MHD_YES;
}

// Called for the head of a request, then for each piece of its body, and once more at its end.
static enum MHD_Result on_request(void *context, Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *length, void **state) {
    (void)version;
    Http *http = context;
    Text *body = *state;
    HttpRequest request = {connection, method, path, body};
    if (!body)
        return begin(http, &request, state);
    if (!*length)
        return send_reply(connection, http->answer(http->context, &request));
    text_add_bytes(body, piece, *length);
    *length = 0;
    return body->length <= LARGEST_BODY ? MHD_YES : MHD_NO;
}

static void on_request_end(void *context, Connection *connection, void **state,
                           enum MHD_RequestTerminationCode why) {
    (void)context, (void)connection, (void)why;
    if (*state)
        text_free(*state);
    free(*state);
}

static void on_timer(uv_timer_t *timer) {
    Http *http = timer->data;
    MHD_UNSIGNED_LONG_LONG pause;
    MHD_run(http->daemon);
    if (!uv_is_active((uv_handle_t *)timer) && MHD_get_timeout(http->daemon, &pause) == MHD_YES)
        uv_timer_start(timer, on_timer, pause ? pause : 1, 0);
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    Http *http = poll->data;
    uv_timer_stop(&http->timer);
    on_timer(&http->timer);
}

void http_wake(Http *http) {
    uv_timer_start(&http->timer, on_timer, 0, 0);
}

// Returns -1, with errno set, on failure.
static int listen_on_loopback(unsigned *port) {
    struct sockaddr_in address = {AF_INET, htons((uint16_t)*port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

bool http_open(Http *http, uv_loop_t *loop, unsigned port, Failure *failure) {
    int listener = listen_on_loopback(&port);
    if (listener < 0) {
        failure_set(failure, FAILURE_SYSTEM, "cannot listen on port %u: %s", port, strerror(errno));
        return failure_hint(failure, "leave out --port, and Heddle takes one that is free");
    }
    http->port = port;
    http->daemon =
        MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, http,
                         MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED,
                         on_request_end, NULL, MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
    if (!http->daemon)
        return failure_set(failure, FAILURE_SYSTEM, "cannot start the web server");
    uv_poll_init(loop, &http->poll,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_timer_init(loop, &http->timer);
    http->poll.data = http->timer.data = http;
    uv_poll_start(&http->poll, UV_READABLE, on_ready);
    return true;
}

void http_close(Http *http) {
    uv_close((uv_handle_t *)&http->poll, NULL);
    uv_close((uv_handle_t *)&http->timer, NULL);
    MHD_run(http->daemon);
    MHD_stop_daemon(http->daemon);
}
