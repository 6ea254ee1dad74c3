// It looks now and then, since libuv would make the socket non-blocking for standard output too.
#include "cli/tether.h"

#include <poll.h>
#include <unistd.h>

enum {
    LOOK_MS = 10,
    SILENCE_MS = 30000,
};

static void look(uv_timer_t *timer) {
    Tether *tether = timer->data;
    uint64_t now = uv_now(timer->loop);
    char beats[256];
    bool has_news = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) == 1;
    if (has_news && read(STDIN_FILENO, beats, sizeof beats) > 0) {
        tether->last_beat = now;
    } else if (has_news || (tether->last_beat && now - tether->last_beat > SILENCE_MS)) {
        uv_timer_stop(timer);
        tether->on_cut(tether->context);
    }
}

void tether_start(Tether *tether, uv_loop_t *loop) {
    uv_timer_init(loop, &tether->timer);
    uv_unref((uv_handle_t *)&tether->timer);
    tether->timer.data = tether;
    tether->is_started = true;
    uv_timer_start(&tether->timer, look, 0, LOOK_MS);
}

void tether_close(Tether *tether) {
    if (tether->is_started)
        uv_close((uv_handle_t *)&tether->timer, NULL);
}
