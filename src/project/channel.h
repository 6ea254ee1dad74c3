// Lines of JSON in both directions over a socket, on a libuv loop. A line that is no JSON object is
// passed over, since a login script may print anything.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <uv.h>

typedef struct Channel Channel;

// Each may be NULL, and may close the channel.
typedef struct {
    void *context;
    void (*on_message)(void *context, json_t *message);
    void (*on_drained)(void *context); // all has been sent, after a wait
    void (*on_hang_up)(void *context); // nothing more will come
} ChannelOptions;

// Takes over the socket.
Channel *channel_open(uv_loop_t *loop, int socket, const ChannelOptions *options);
// No callback follows.
void channel_close(Channel *channel);

// Takes over the message.
void channel_send(Channel *channel, json_t *message);
// Whether the other end has yet to take something that was sent.
bool channel_is_busy(const Channel *channel);
// Gives the other end an end of file.
void channel_stop_sending(Channel *channel);
// Passes on what has come, without waiting for the loop.
void channel_receive(Channel *channel);
