// The workbench's server, in a project with one source and one trace. Its client is the other end
// of a socket pair.
#include "fuzz.h"

#include "base/file.h"
#include "serve/page.h"
#include "serve/website.h"

#include <sys/socket.h>
#include <unistd.h>

enum {
    TURNS = 4 // of the server, which is enough for a request with a body
};

static Reply (*answer)(void *context, const HttpRequest *request);

// Takes the place of src/serve/page.c, since a build may have no workbench.
bool page_read(Text *page, Failure *failure) {
    (void)failure;
    text_add(page, "page");
    return true;
}

// These two are for another process to answer.
static Reply answer_alone(void *context, const HttpRequest *request) {
    bool starts_process = strstr(request->path, "/api/loops") || strstr(request->path, "/api/lab/");
    return starts_process ? (Reply){.status = MHD_HTTP_NO_CONTENT} : answer(context, request);
}

static void write_project(void) {
    Text trace = {0};
    file_read(SAMPLE_TRACE, &trace);
    assert(trace.length);
    fuzz_write("a.htrace", &trace);
    fuzz_write("a.c", &(Text){0});
    fuzz_write("heddle.yaml", &(Text){0});
    text_free(&trace);
}

static void converse(Website *site, const Text *requests) {
    int ends[2];
    int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends);
    assert(!error);
    struct sockaddr address = {.sa_family = AF_UNIX};
    MHD_add_connection(site->http.daemon, ends[0], &address, sizeof address);
    send(ends[1], requests->bytes, requests->length, MSG_NOSIGNAL);
    for (int turn = 0; turn < TURNS; turn++)
        MHD_run(site->http.daemon);
    close(ends[1]);
}

// The token is all zeros, and the ticket all ones.
FUZZ_TARGET(http, .sources = "serve/*.c") {
    uv_loop_t loop;
    Failure failure = {0};
    Website site = {.root = arena_adopt(fuzz_arena(), realpath(".", NULL))};
    write_project();
    uv_loop_init(&loop);
    bool is_open = website_open(&site, &loop, &failure);
    assert(is_open);
    memset(site.guard.token, '0', TOKEN_LETTERS);
    memset(site.guard.ticket, '1', TOKEN_LETTERS);
    answer = site.http.answer;
    site.http.answer = answer_alone;
    website_connect(&site, &loop);
    site.traces.is_in_project = true;
    converse(&site, input);
    website_close(&site);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
}
