#include "project/peer.h"

#include "base/diagnostic_print.h"
#include "project/channel.h"

#include <string.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 3000,
    ERRORS_KEPT = 2048,
    STATUS_NOT_STARTED = 127,
    STATUS_SIGNAL_BASE = 128,
};

struct Peer {
    PeerOptions options;
    uv_process_t process;
    uv_timer_t patience;
    uv_pipe_t errors_pipe;
    int open_handles; // of those three
    Channel *channel; // NULL once it is closing
    Text errors;
    int status;
    char block[4096];
};

static void on_closed(uv_handle_t *handle) {
    Peer *peer = handle->data;
    if (--peer->open_handles)
        return;
    if (peer->options.on_end)
        peer->options.on_end(peer->options.context, peer->status, text_string(&peer->errors));
    text_free(&peer->errors);
    free(peer);
}

static void close_all(Peer *peer) {
    if (!peer->channel)
        return;
    channel_close(peer->channel);
    peer->channel = NULL;
    uv_close((uv_handle_t *)&peer->process, on_closed);
    uv_close((uv_handle_t *)&peer->patience, on_closed);
    uv_close((uv_handle_t *)&peer->errors_pipe, on_closed);
}

static void take_errors(Peer *peer, size_t length) {
    text_add_bytes(&peer->errors, peer->block, length);
    text_keep_tail(&peer->errors, ERRORS_KEPT);
    if (peer->options.on_errors)
        peer->options.on_errors(peer->options.context, peer->block, length);
}

static void lend_block(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    Peer *peer = handle->data;
    *buffer = uv_buf_init(peer->block, sizeof peer->block);
}

static void on_errors(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    (void)buffer;
    if (length > 0)
        take_errors(stream->data, (size_t)length);
    else if (length < 0)
        uv_read_stop(stream);
}

// Takes what is waiting rather than reading to the end: ssh's master may keep the streams open.
static void on_exit_of_process(uv_process_t *process, int64_t status, int signal) {
    Peer *peer = process->data;
    peer->status = signal ? STATUS_SIGNAL_BASE + signal : (int)status;
    uv_os_fd_t errors;
    if (uv_fileno((uv_handle_t *)&peer->errors_pipe, &errors) == 0)
        for (ssize_t length; (length = read(errors, peer->block, sizeof peer->block)) > 0;)
            take_errors(peer, (size_t)length);
    if (peer->channel)
        channel_receive(peer->channel);
    close_all(peer);
}

// Returns 0 or a libuv error.
static int spawn(uv_loop_t *loop, Peer *peer, int socket) {
    const PeerOptions *options = &peer->options;
    Arguments words = {0};
    arguments_add_all(&words, &options->command);
    LIST_ADD(&words, NULL);
    uv_stdio_container_t streams[] = {
        {UV_INHERIT_FD, .data.fd = socket},
        {UV_INHERIT_FD, .data.fd = socket},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&peer->errors_pipe},
    };
    uv_process_options_t process = {
        .file = options->is_heddle ? "/proc/self/exe" : words.items[0],
        .args = (char **)words.items,
        .flags = options->is_background ? UV_PROCESS_DETACHED : 0,
        .stdio = streams,
        .stdio_count = COUNT_OF(streams),
        .exit_cb = on_exit_of_process,
    };
    int error = uv_spawn(loop, &peer->process, &process);
    LIST_FREE(&words);
    return error;
}

Peer *peer_start(uv_loop_t *loop, const PeerOptions *options) {
    Peer *peer = memory_new(sizeof *peer);
    *peer = (Peer){.options = *options, .open_handles = 3};
    uv_os_sock_t ends[2];
    if (uv_socketpair(SOCK_STREAM, 0, ends, 0, 0) != 0) {
        print_error("there are too many open files");
        exit(2);
    }
    uv_timer_init(loop, &peer->patience);
    uv_pipe_init(loop, &peer->errors_pipe, false);
    peer->process.data = peer->patience.data = peer->errors_pipe.data = peer;
    peer->channel = channel_open(
        loop, ends[0], &(ChannelOptions){options->context, .on_message = options->on_message});
    int error = spawn(loop, peer, ends[1]);
    close(ends[1]);
    if (error) {
        peer->status = STATUS_NOT_STARTED;
        text_print(&peer->errors, "cannot run %s: %s\n", options->command.items[0],
                   uv_strerror(error));
        close_all(peer);
    } else {
        uv_read_start((uv_stream_t *)&peer->errors_pipe, lend_block, on_errors);
    }
    return peer;
}

static void on_impatience(uv_timer_t *timer) {
    Peer *peer = timer->data;
    kill(peer->options.is_background ? -peer->process.pid : peer->process.pid, SIGKILL);
}

void peer_dismiss(Peer *peer) {
    if (!peer->channel || uv_is_active((uv_handle_t *)&peer->patience))
        return;
    channel_stop_sending(peer->channel);
    uv_timer_start(&peer->patience, on_impatience, PATIENCE_MS, 0);
}

void peer_release(Peer *peer) {
    peer->options.on_end = NULL;
    peer_dismiss(peer);
}

void peer_abandon(Peer *peer) {
    peer->options.on_end = NULL;
    close_all(peer);
}

void peer_send(Peer *peer, json_t *message) {
    if (peer->channel)
        channel_send(peer->channel, message);
    else
        json_decref(message);
}

void peer_nudge(Peer *peer) {
    if (peer->channel && !channel_is_busy(peer->channel))
        channel_send(peer->channel, json_object());
}
