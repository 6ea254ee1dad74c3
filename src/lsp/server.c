// Moves a dialogue's bytes, and keeps its time. While the editor is behind with its reading, the
// dialogue is given no input and asked for no news, so that what waits for the editor stays small.
#include "lsp/server.h"

#include "base/diagnostic_print.h"
#include "base/strings.h"
#include "lsp/dialogue.h"
#include "lsp/port.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_BACKLOG = 1 << 20,
    // In milliseconds.
    UPDATE_DELAY = 15,    // which lets a burst of edits have one update
    TICK = 500,           // between looks at heddle.yaml, trust and the editor's process
    LAST_PATIENCE = 2000, // with an editor that has no more to say, and does not read
};

typedef struct {
    Dialogue dialogue;
    uv_loop_t loop;
    Port input, output;
    uv_timer_t update, tick;
    char received[64 * 1024];
    size_t received_length, taken;
    size_t written; // of the dialogue's output
    uint64_t last_written_at;
    pid_t parent, editor; // the editor is 0 until it is known to be a process that we can see
    bool ended;
} Server;

static size_t backlog(const Server *server) {
    return server->dialogue.editor.output.length - server->written;
}

static bool is_congested(const Server *server) {
    return server->dialogue.editor.output.length > MOST_BACKLOG;
}

static void end(Server *server) {
    server->ended = true;
    uv_stop(&server->loop);
}

// Returns false if nobody will read it.
static bool write_some(Server *server) {
    Text *output = &server->dialogue.editor.output;
    while (backlog(server)) {
        ssize_t count = write(STDOUT_FILENO, output->bytes + server->written, backlog(server));
        if (count < 0)
            return errno == EAGAIN || errno == EINTR;
        server->written += (size_t)count;
        server->last_written_at = uv_now(&server->loop);
    }
    text_free(output);
    server->written = 0;
    return true;
}

static void on_update(uv_timer_t *timer);

static void schedule_update(Server *server) {
    if (!uv_is_active((uv_handle_t *)&server->update))
        uv_timer_start(&server->update, on_update, UPDATE_DELAY, 0);
}

static bool can_take_input(const Server *server) {
    return server->taken < server->received_length && !server->dialogue.told_to_exit &&
           !is_congested(server);
}

// An editor in another container, or on another machine, gives an id that means nothing here.
static void learn_editor(Server *server) {
    pid_t given = server->dialogue.editor_process;
    server->dialogue.editor_process = 0;
    if (given && kill(given, 0) == 0)
        server->editor = given;
}

static void pump(void *context) {
    Server *server = context;
    bool heard;
    do {
        while (can_take_input(server)) {
            server->taken += dialogue_read(&server->dialogue, server->received + server->taken,
                                           server->received_length - server->taken);
            learn_editor(server);
            schedule_update(server);
        }
        heard = write_some(server);
    } while (heard && can_take_input(server));
    if (!heard || server->dialogue.told_to_exit)
        end(server);
    port_watch(&server->input, server->taken == server->received_length && !is_congested(server));
    port_watch(&server->output, backlog(server) > 0);
}

static void on_input(void *context) {
    Server *server = context;
    ssize_t count = read(STDIN_FILENO, server->received, sizeof server->received);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
        end(server);
        return;
    }
    server->received_length = count < 0 ? 0 : (size_t)count;
    server->taken = 0;
    pump(server);
}

static void on_update(uv_timer_t *timer) {
    Server *server = timer->data;
    if (server->ended || is_congested(server))
        return;
    dialogue_update(&server->dialogue);
    pump(server);
}

static void on_board_change(void *context, const json_t *changes) {
    Server *server = context;
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)changes, key, value) {
        if (!string_starts(key, "console/")) {
            server->dialogue.has_news = true;
            schedule_update(server);
        }
    }
}

// The end of input is not enough to go by, since another process may hold the pipe open.
static bool editor_has_died(const Server *server) {
    if (server->editor && server->editor != server->parent)
        return kill(server->editor, 0) != 0;
    return getppid() != server->parent;
}

// While input is not being read, its end would go unseen.
static bool editor_has_left(Server *server) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLRDHUP};
    return is_congested(server) && poll(&input, 1, 0) > 0 &&
           uv_now(&server->loop) - server->last_written_at > LAST_PATIENCE;
}

static void on_tick(uv_timer_t *timer) {
    Server *server = timer->data;
    if (editor_has_died(server) || editor_has_left(server))
        end(server);
    server->dialogue.needs_survey = true;
    schedule_update(server);
}

static void start(Server *server) {
    server->parent = getppid();
    server->input = (Port){STDIN_FILENO, UV_READABLE, on_input, .context = server};
    server->output = (Port){STDOUT_FILENO, UV_WRITABLE, pump, .context = server};
    port_open(&server->input, &server->loop);
    port_open(&server->output, &server->loop);
    port_watch(&server->input, true);
    uv_timer_init(&server->loop, &server->update);
    uv_timer_init(&server->loop, &server->tick);
    server->update.data = server->tick.data = server;
    uv_timer_start(&server->tick, on_tick, TICK, TICK);
}

static void stop(Server *server) {
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    while (write_some(server) && backlog(server) && poll(&output, 1, LAST_PATIENCE) > 0)
        continue;
    dialogue_free(&server->dialogue);
    port_close(&server->input);
    port_close(&server->output);
    uv_close((uv_handle_t *)&server->update, NULL);
    uv_close((uv_handle_t *)&server->tick, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
}

// A handler, since children would inherit the ignoring of a signal.
static void on_broken_pipe(int number) {
    (void)number;
}

int server_run(bool local) {
    Server server = {0};
    int input_flags = fcntl(STDIN_FILENO, F_GETFL), output_flags = fcntl(STDOUT_FILENO, F_GETFL);
    int error = input_flags < 0 || output_flags < 0 ? UV_EBADF : uv_loop_init(&server.loop);
    if (error) {
        print_error("cannot serve on standard input and output: %s", uv_strerror(error));
        return 1;
    }
    signal(SIGPIPE, on_broken_pipe);
    server.dialogue.workspace = (Workspace){
        .loop = &server.loop,
        .engine = {.local = local, .context = &server, .on_change = on_board_change},
    };
    start(&server);
    uv_run(&server.loop, UV_RUN_DEFAULT);
    stop(&server);
    // A shell may share these.
    fcntl(STDIN_FILENO, F_SETFL, input_flags);
    fcntl(STDOUT_FILENO, F_SETFL, output_flags);
    return server.dialogue.stage == STAGE_SHUT_DOWN ? 0 : 1;
}
