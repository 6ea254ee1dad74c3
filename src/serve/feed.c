#include "serve/feed.h"

#include "serve/files.h"

#include <string.h>

enum {
    BLOCK_BYTES = 64 << 10,
    HEARTBEAT_MS = 15000, // only a write shows that a page has gone
};

struct Listener {
    Feed *feed; // NULL once that has closed
    Connection *connection;
    json_t *unsent;
    Text event;
    size_t sent;
    bool is_suspended, has_begun, owes_heartbeat;
};

// A result has the text of each file that it names, and some may lie outside the project.
static json_t *without_outside_text(const Feed *feed, json_t *value) {
    json_t *sources = json_object_get(value, "sources"), *text;
    if (!sources)
        return json_incref(value);
    json_t *copy = json_copy(value), *inside = json_object();
    const char *path;
    json_object_foreach (sources, path, text) {
        char *real = files_resolve(feed->root, path);
        if (real)
            json_object_set(inside, path, text);
        free(real);
    }
    json_object_set_new(copy, "sources", inside);
    return copy;
}

static void add_changes(Listener *listener, const json_t *changes) {
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)changes, key, value)
        json_object_set_new(listener->unsent, key, without_outside_text(listener->feed, value));
}

static void make_event(Listener *listener) {
    text_free(&listener->event);
    listener->sent = 0;
    if (!listener->has_begun || json_object_size(listener->unsent)) {
        char *data = json_dumps(listener->unsent, JSON_COMPACT | JSON_REAL_PRECISION(15));
        text_print(&listener->event, "%s\ndata: %s\n\n",
                   listener->has_begun ? "event: changes" : "retry: 1000\nevent: board", data);
        free(data);
        json_object_clear(listener->unsent);
    } else if (listener->owes_heartbeat) {
        text_add(&listener->event, ":\n\n");
    }
    listener->has_begun = true;
    listener->owes_heartbeat = false;
}

static ssize_t give_bytes(void *context, uint64_t position, char *block, size_t room) {
    (void)position;
    Listener *listener = context;
    if (!listener->feed)
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (listener->sent == listener->event.length)
        make_event(listener);
    size_t left = listener->event.length - listener->sent, length = left < room ? left : room;
    memcpy(block, text_string(&listener->event) + listener->sent, length);
    listener->sent += length;
    listener->is_suspended = !length;
    if (listener->is_suspended)
        MHD_suspend_connection(listener->connection);
    return (ssize_t)length;
}

static void free_listener(void *context) {
    Listener *listener = context;
    Feed *feed = listener->feed;
    for (size_t i = 0; feed && i < feed->listeners.count; i++)
        if (feed->listeners.items[i] == listener)
            feed->listeners.items[i] = feed->listeners.items[--feed->listeners.count];
    json_decref(listener->unsent);
    text_free(&listener->event);
    free(listener);
}

static void wake(Feed *feed) {
    LIST_EACH (each, &feed->listeners) {
        if ((*each)->is_suspended)
            MHD_resume_connection((*each)->connection);
        (*each)->is_suspended = false;
    }
    http_wake(feed->http);
}

static void on_heartbeat(uv_timer_t *timer) {
    Feed *feed = timer->data;
    LIST_EACH (listener, &feed->listeners)
        (*listener)->owes_heartbeat = true;
    wake(feed);
}

void feed_open(Feed *feed, Http *http, const char *root, uv_loop_t *loop) {
    *feed = (Feed){.http = http, .root = root};
    uv_timer_init(loop, &feed->heartbeat);
    feed->heartbeat.data = feed;
    uv_timer_start(&feed->heartbeat, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
}

Reply feed_listen(Feed *feed, const HttpRequest *request, const json_t *board) {
    Listener *listener = memory_new(sizeof *listener);
    *listener = (Listener){feed, request->connection, .unsent = json_object()};
    add_changes(listener, board);
    LIST_ADD(&feed->listeners, listener);
    return (Reply){MHD_HTTP_OK, "text/event-stream",
                   .stream = MHD_create_response_from_callback(
                       MHD_SIZE_UNKNOWN, BLOCK_BYTES, give_bytes, listener, free_listener)};
}

void feed_tell(Feed *feed, const json_t *changes) {
    LIST_EACH (listener, &feed->listeners)
        add_changes(*listener, changes);
    wake(feed);
}

void feed_close(Feed *feed) {
    wake(feed);
    LIST_EACH (listener, &feed->listeners)
        (*listener)->feed = NULL;
    LIST_FREE(&feed->listeners);
    uv_close((uv_handle_t *)&feed->heartbeat, NULL);
}
