#include "serve/website.h"

#include "serve/files.h"
#include "serve/page.h"
#include "tools/json.h"

#include <string.h>

static Reply give_page(Website *site, const HttpRequest *request) {
    (void)request;
    Reply reply = {MHD_HTTP_OK, "text/html; charset=utf-8", .header = "Content-Security-Policy",
                   .value = string_copy("frame-ancestors 'none'")};
    text_add_bytes(&reply.body, site->page.bytes, site->page.length);
    return reply;
}

static Reply give_events(Website *site, const HttpRequest *request) {
    return feed_listen(&site->feed, request,
                       site->client ? client_board(site->client) : site->bare_board);
}

static Files files_of(const Website *site) {
    return (Files){site->root, site->traces.is_in_project};
}

static Reply give_files(Website *site, const HttpRequest *request) {
    (void)request;
    return files_list(files_of(site));
}

static Reply give_file(Website *site, const HttpRequest *request) {
    return files_read(files_of(site), request);
}

static Reply take_file(Website *site, const HttpRequest *request) {
    Reply reply = files_write(files_of(site), request);
    if (site->client)
        client_notice_save(site->client);
    return reply;
}

static Reply run_tools(Website *site, const HttpRequest *request) {
    const char *tool = http_parameter(request, "tool");
    if (!site->client)
        return http_say(MHD_HTTP_BAD_REQUEST, "There is no project here.");
    if (*tool)
        client_run_once(site->client, tool);
    else
        client_run_again(site->client);
    return (Reply){.status = MHD_HTTP_NO_CONTENT};
}

static Reply take_pause(Website *site, const HttpRequest *request) {
    if (!site->client)
        return http_say(MHD_HTTP_BAD_REQUEST, "There is no project here.");
    client_pause(site->client, *http_parameter(request, "on"));
    return (Reply){.status = MHD_HTTP_NO_CONTENT};
}

static Reply give_traces(Website *site, const HttpRequest *request) {
    (void)request;
    return traces_list(&site->traces);
}

static Reply give_trace(Website *site, const HttpRequest *request) {
    return traces_summarize(&site->traces, request);
}

static Reply give_trace_view(Website *site, const HttpRequest *request) {
    return traces_view(&site->traces, request);
}

static Reply take_sensor(Website *site, const HttpRequest *request) {
    return traces_pick_sensor(&site->traces, request);
}

static Reply ask_about_loops(Website *site, const HttpRequest *request) {
    return studios_ask(&site->studios, &site->http, site->root, request);
}

static Reply give_lab(Website *site, const HttpRequest *request) {
    (void)site, (void)request;
    return inquiries_glance();
}

static Reply ask_lab(Website *site, const HttpRequest *request) {
    return inquiries_ask(&site->inquiries, &site->http, strrchr(request->path, '/') + 1, request);
}

static const struct {
    const char *method, *path;
    Reply (*answer)(Website *site, const HttpRequest *request);
} routes[] = {
    {"GET", "/", give_page},
    {"GET", "/api/events", give_events},
    {"GET", "/api/files", give_files},
    {"GET", "/api/file", give_file},
    {"PUT", "/api/file", take_file},
    {"POST", "/api/run", run_tools},
    {"PUT", "/api/pause", take_pause},
    {"GET", "/api/traces", give_traces},
    {"GET", "/api/trace", give_trace},
    {"GET", "/api/trace/view", give_trace_view},
    {"PUT", "/api/sensor", take_sensor},
    {"POST", "/api/loops", ask_about_loops},
    {"GET", "/api/lab", give_lab},
    {"GET", "/api/lab/report", ask_lab},
    {"GET", "/api/lab/show", ask_lab},
    {"GET", "/api/lab/history", ask_lab},
    {"GET", "/api/lab/status", ask_lab},
};

static Reply answer(void *context, const HttpRequest *request) {
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (strcmp(routes[i].path, request->path) == 0 &&
            strcmp(routes[i].method, request->method) == 0)
            return routes[i].answer(context, request);
    return http_say(MHD_HTTP_NOT_FOUND, "There is nothing at this address.");
}

static Reply screen(void *context, const HttpRequest *request) {
    Website *site = context;
    return site->client || site->bare_board
               ? guard_screen(&site->guard, request)
               : http_say(MHD_HTTP_SERVICE_UNAVAILABLE,
                          "Heddle is waiting at its terminal for you to log in.");
}

static void on_change(void *context, const json_t *changes) {
    Website *site = context;
    feed_tell(&site->feed, changes);
    if (json_object_get(changes, "project"))
        site->on_project(site->context, client_project(site->client));
}

static void on_idle(void *context) {
    studios_rest(&((Website *)context)->studios);
}

bool website_open(Website *site, uv_loop_t *loop, Failure *failure) {
    site->http = (Http){site, screen, .answer = answer};
    if (!page_read(&site->page, failure) || !guard_open(&site->guard, failure) ||
        !http_open(&site->http, loop, site->port, failure)) {
        text_free(&site->page);
        return false;
    }
    feed_open(&site->feed, &site->http, site->root, loop);
    return true;
}

void website_connect(Website *site, uv_loop_t *loop) {
    site->traces.root = site->root;
    if (!site->traces.is_in_project) {
        site->bare_board = json_pack("{s{so s[] sn sn}}", "project", "root", json_text(site->root),
                                     "tools", "problem", "remote");
        return;
    }
    site->client =
        client_open(loop, &(ClientOptions){site->root, site->local, site, on_change, on_idle});
}

void website_close(Website *site) {
    feed_close(&site->feed);
    studios_close(&site->studios);
    inquiries_close(&site->inquiries);
    http_close(&site->http);
    if (site->client)
        client_close(site->client);
    traces_close(&site->traces);
    json_decref(site->bare_board);
    text_free(&site->page);
}
