#include "project/channel.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 512 << 20,
    BLOCKS_PER_TURN = 16, // so that a flood cannot starve the loop
};

struct Channel {
    uv_poll_t poll;
    int socket;
    ChannelOptions options;
    Text incoming, outgoing;
    size_t sent;
    bool has_hung_up, is_closed;
};

static void on_ready(uv_poll_t *poll, int status, int events);

static void listen_on(Channel *channel) {
    if (channel->is_closed)
        return;
    if (channel->has_hung_up)
        uv_poll_stop(&channel->poll);
    else
        uv_poll_start(&channel->poll, UV_READABLE | (channel_is_busy(channel) ? UV_WRITABLE : 0),
                      on_ready);
}

// After an error the rest is dropped, and the reading side sees the end.
static void flush(Channel *channel) {
    Text *outgoing = &channel->outgoing;
    while (channel->sent < outgoing->length) {
        ssize_t length = send(channel->socket, outgoing->bytes + channel->sent,
                              outgoing->length - channel->sent, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (length < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        channel->sent = length < 0 ? outgoing->length : channel->sent + (size_t)length;
    }
    text_free(outgoing);
    channel->sent = 0;
}

static void deliver_line(Channel *channel) {
    json_t *message =
        json_loadb(text_string(&channel->incoming), channel->incoming.length, JSON_ALLOW_NUL, NULL);
    text_free(&channel->incoming);
    if (json_is_object(message) && channel->options.on_message)
        channel->options.on_message(channel->options.context, message);
    json_decref(message);
}

static void take_bytes(Channel *channel, const char *bytes, size_t length) {
    for (const char *end = bytes + length; bytes < end && !channel->is_closed;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        if (channel->incoming.length < LONGEST_LINE)
            text_add_bytes(&channel->incoming, bytes, (size_t)((newline ? newline : end) - bytes));
        bytes = newline ? newline + 1 : end;
        if (newline)
            deliver_line(channel);
    }
}

static void receive(Channel *channel, size_t blocks) {
    char block[65536];
    while (blocks-- && !channel->is_closed && !channel->has_hung_up) {
        ssize_t length = recv(channel->socket, block, sizeof block, MSG_DONTWAIT);
        if (length < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        if (length > 0) {
            take_bytes(channel, block, (size_t)length);
            continue;
        }
        channel->has_hung_up = true;
        listen_on(channel);
        if (channel->options.on_hang_up)
            channel->options.on_hang_up(channel->options.context);
    }
}

void channel_receive(Channel *channel) {
    receive(channel, SIZE_MAX);
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    Channel *channel = poll->data;
    bool was_busy = channel_is_busy(channel);
    flush(channel);
    if (was_busy && !channel_is_busy(channel) && channel->options.on_drained)
        channel->options.on_drained(channel->options.context);
    receive(channel, BLOCKS_PER_TURN);
    listen_on(channel);
}

Channel *channel_open(uv_loop_t *loop, int socket, const ChannelOptions *options) {
    Channel *channel = memory_new(sizeof *channel);
    channel->socket = socket;
    channel->options = *options;
    uv_poll_init(loop, &channel->poll, socket);
    channel->poll.data = channel;
    listen_on(channel);
    return channel;
}

static void on_closed(uv_handle_t *handle) {
    Channel *channel = handle->data;
    text_free(&channel->incoming);
    text_free(&channel->outgoing);
    free(channel);
}

void channel_close(Channel *channel) {
    channel->is_closed = true;
    uv_close((uv_handle_t *)&channel->poll, on_closed);
    close(channel->socket);
}

static int add_to_text(const char *bytes, size_t length, void *text) {
    text_add_bytes(text, bytes, length);
    return 0;
}

void channel_send(Channel *channel, json_t *message) {
    json_dump_callback(message, add_to_text, &channel->outgoing, JSON_COMPACT);
    text_add_char(&channel->outgoing, '\n');
    json_decref(message);
    flush(channel);
    listen_on(channel);
}

bool channel_is_busy(const Channel *channel) {
    return channel->outgoing.length > 0;
}

void channel_stop_sending(Channel *channel) {
    shutdown(channel->socket, SHUT_WR);
}
