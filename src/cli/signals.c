#include "cli/signals.h"

#include "base/memory.h"

static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};

static void on_signal(uv_signal_t *watcher, int number) {
    StopSignals *signals = watcher->data;
    signals->caught = number;
    signals->on_stop(signals->context);
}

// A signal that we were told to ignore, as by nohup, stays ignored. A second Ctrl-C ends us at
// once, and leaves the cleaning to the keepers. A second SIGTERM does not: timeout(1) sends two.
void signals_watch(StopSignals *signals, uv_loop_t *loop) {
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_t *watcher = &signals->watchers[i];
        uv_signal_init(loop, watcher);
        uv_unref((uv_handle_t *)watcher);
        watcher->data = signals;
        struct sigaction current;
        if (sigaction(numbers[i], NULL, &current) != 0 || current.sa_handler == SIG_IGN)
            continue;
        if (numbers[i] == SIGINT)
            uv_signal_start_oneshot(watcher, on_signal, SIGINT);
        else
            uv_signal_start(watcher, on_signal, numbers[i]);
    }
}

void signals_close(StopSignals *signals) {
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        uv_close((uv_handle_t *)&signals->watchers[i], NULL);
}

void signals_release(StopSignals *signals) {
    for (size_t i = 0; i < COUNT_OF(signals->watchers); i++)
        uv_signal_stop(&signals->watchers[i]);
}
