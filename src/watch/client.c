#include "watch/client.h"

#include "project/channel.h"
#include "tools/json.h"
#include "watch/board.h"
#include "watch/engine.h"
#include "watch/vigil.h"

#include <unistd.h>

enum {
    QUICK_MS = 5,
    SLOW_MS = 1000,
    QUICK_ATTEMPTS = 1000, // before the user is told
    ATTEMPTS_PER_START = 20,
    VIGIL_MS = 500,
    VIGIL_SHARE = 100, // looking takes at most this fraction of the time
    MOST_REQUESTS = 64,
};

struct Client {
    ClientOptions options;
    char *root;
    json_t *board;
    Channel *channel; // NULL between engines
    bool is_current;  // the board is this engine's
    json_t *vigil;    // while the engine is away for being idle; or NULL
    json_t *asked;    // the tools that the last engine was asked for, for the next; or NULL
    json_t *requests; // that have yet to be sent
    unsigned attempts;
    uv_timer_t retry;
    uv_process_t *engine; // that we started, until it has ended
};

static void try_to_connect(uv_timer_t *timer);

static void hang_up(Client *client, uint64_t pause) {
    channel_close(client->channel);
    client->channel = NULL;
    client->is_current = false;
    uv_timer_start(&client->retry, try_to_connect, pause, 0);
}

static void end_vigil(Client *client) {
    json_decref(client->vigil);
    client->vigil = NULL;
}

static void begin_vigil(Client *client, json_t *vigil) {
    client->vigil = json_incref(vigil);
    json_decref(client->asked);
    client->asked = json_incref(json_object_get(vigil, "asked"));
    hang_up(client, VIGIL_MS);
    if (client->options.on_idle)
        client->options.on_idle(client->options.context);
}

// A new engine's first message is its whole board.
static void take_changes(void *context, json_t *changes) {
    Client *client = context;
    const char *key;
    json_t *value;
    if (!client->is_current)
        json_object_foreach (client->board, key, value)
            if (!json_object_get(changes, key))
                json_object_set_new(changes, key, json_null());
    client->is_current = client->channel != NULL;
    client->attempts = client->channel ? 0 : client->attempts;
    json_object_foreach (changes, key, value) {
        if (json_is_null(value))
            json_object_del(client->board, key);
        else
            json_object_set(client->board, key, value);
    }
    client->options.on_change(client->options.context, changes);
}

static void on_message(void *context, json_t *changes) {
    Client *client = context;
    json_t *vigil = json_incref(json_object_get(changes, VIGIL_KEY));
    json_object_del(changes, VIGIL_KEY);
    if (json_object_size(changes))
        take_changes(client, changes);
    if (json_is_object(vigil))
        begin_vigil(client, vigil);
    json_decref(vigil);
}

static void show_problem(Client *client, Failure *failure) {
    json_t *changes =
        json_pack("{s{so s[] so sn sb}}", "project", "root", json_text(client->root), "tools",
                  "problem", failure_to_json(failure), "remote", "polling", false);
    failure_free(failure);
    if (!json_equal(changes, client->board))
        take_changes(client, changes);
    json_decref(changes);
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

static void forget_engine(Client *client) {
    if (client->engine)
        uv_close((uv_handle_t *)client->engine, free_handle);
    client->engine = NULL;
}

static void on_engine_exit(uv_process_t *engine, int64_t status, int signal) {
    (void)status, (void)signal;
    forget_engine(engine->data);
}

// It is in a session of its own, since it serves other faces after this one's terminal has gone.
static void start_engine(Client *client) {
    char *words[] = {"heddle", ENGINE_COMMAND, client->root, NULL};
    uv_process_options_t options = {.file = "/proc/self/exe",
                                    .args = words,
                                    .flags = UV_PROCESS_DETACHED,
                                    .exit_cb = on_engine_exit};
    client->engine = memory_new(sizeof *client->engine);
    client->engine->data = client;
    if (uv_spawn(client->retry.loop, client->engine, &options) != 0)
        forget_engine(client);
}

static void on_hang_up(void *context) {
    hang_up(context, SLOW_MS / 10);
}

static void send_requests(void *context) {
    Client *client = context;
    while (client->channel && !channel_is_busy(client->channel) &&
           json_array_size(client->requests)) {
        channel_send(client->channel, json_incref(json_array_get(client->requests, 0)));
        json_array_remove(client->requests, 0);
    }
}

static void say_hello(Client *client, int end) {
    end_vigil(client);
    client->channel = channel_open(
        client->retry.loop, end, &(ChannelOptions){client, on_message, send_requests, on_hang_up});
    channel_send(client->channel, json_pack("{sb so so?}", "local", client->options.local, "quiet",
                                            watcher_own_output_files(), "asked", client->asked));
    client->asked = NULL;
    send_requests(client);
}

// Returns whether there is still no need for an engine.
static bool keep_vigil(Client *client) {
    uint64_t start = uv_hrtime();
    if (client->vigil && vigil_is_over(client->vigil))
        end_vigil(client);
    if (client->vigil)
        uv_timer_start(&client->retry, try_to_connect,
                       VIGIL_MS + VIGIL_SHARE * (uv_hrtime() - start) / 1000000, 0);
    return client->vigil != NULL;
}

// During a vigil it joins an engine that another face has started.
static void try_to_connect(uv_timer_t *timer) {
    Client *client = timer->data;
    Failure failure = {0};
    char *address = board_address(client->root, &failure);
    int end = address ? board_socket(address, false) : -1;
    free(address);
    if (end >= 0)
        return say_hello(client, end);
    if (!failure.kind && keep_vigil(client))
        return;
    if (!failure.kind && !client->engine && client->attempts % ATTEMPTS_PER_START == 0)
        start_engine(client);
    if (!failure.kind && ++client->attempts > QUICK_ATTEMPTS)
        failure_set(&failure, FAILURE_SYSTEM, "the engine for %s does not start", client->root);
    uv_timer_start(timer, try_to_connect, failure.kind ? SLOW_MS : QUICK_MS, 0);
    if (failure.kind)
        show_problem(client, &failure);
}

Client *client_open(uv_loop_t *loop, const ClientOptions *options) {
    Client *client = memory_new(sizeof *client);
    *client = (Client){*options, string_copy(options->root), .board = json_object(),
                       .requests = json_array()};
    uv_timer_init(loop, &client->retry);
    client->retry.data = client;
    uv_timer_start(&client->retry, try_to_connect, 0, 0);
    return client;
}

static void on_closed(uv_handle_t *handle) {
    Client *client = handle->data;
    json_decref(client->board);
    json_decref(client->vigil);
    json_decref(client->asked);
    json_decref(client->requests);
    free(client->root);
    free(client);
}

void client_close(Client *client) {
    if (client->channel)
        channel_close(client->channel);
    forget_engine(client);
    uv_close((uv_handle_t *)&client->retry, on_closed);
}

const json_t *client_board(const Client *client) {
    return client->board;
}

const json_t *client_project(const Client *client) {
    return json_object_get(client->board, "project");
}

const json_t *client_tool(const Client *client, const char *part, const char *tool) {
    char *key = string_format("%s/%s", part, tool);
    const json_t *value = json_object_get(client->board, key);
    free(key);
    return value;
}

static void request(Client *client, const char *what, const char *tool) {
    if (json_array_size(client->requests) == MOST_REQUESTS)
        json_array_remove(client->requests, 0);
    json_array_append_new(client->requests,
                          json_pack("{ss so}", "request", what, "tool", json_text(tool)));
    if (client->vigil)
        uv_timer_start(&client->retry, try_to_connect, 0, 0);
    end_vigil(client);
    send_requests(client);
}

void client_run_again(Client *client) {
    request(client, "run", NULL);
}

void client_run_once(Client *client, const char *tool) {
    request(client, "run-once", tool);
}

void client_pause(Client *client, bool is_paused) {
    request(client, is_paused ? "pause" : "resume", NULL);
}

void client_notice_save(Client *client) {
    request(client, "look", NULL);
}

void client_notice_login(Client *client) {
    request(client, "connect", NULL);
}
