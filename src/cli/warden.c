#include "cli/warden.h"

#include "project/space.h"

enum {
    GAUGE_MS = 250,
    GAUGE_SHARE = 20, // measuring takes at most this fraction of the time
};

static void on_wait(void *context, unsigned ahead) {
    Warden *warden = context;
    char *words = ahead ? string_format("for a turn, behind %u", ahead) : string_copy("for a turn");
    warden->on_queued(warden->context, words);
    free(words);
}

static bool wait_for_turn(Warden *warden, uv_loop_t *loop, Failure *refusal) {
    warden->turn = (Turn){&warden->analysis->config->caps, warden, .on_wait = on_wait};
    if (!turn_request(&warden->turn, loop, refusal))
        return false;
    while (!warden->turn.is_taken && !*warden->is_cancelled)
        uv_run(loop, UV_RUN_ONCE);
    return !*warden->is_cancelled ||
           failure_set(refusal, FAILURE_CANCELLED, "the wait for a turn was interrupted");
}

// Other tools' mirrors go first, since they only save time.
static void on_gauge_time(uv_timer_t *timer) {
    Warden *warden = timer->data;
    Analysis *analysis = warden->analysis;
    uint64_t start = uv_hrtime();
    const char *folder = analysis->private_folder ?: analysis->scratch.path;
    warden->is_over_disk = folder && !space_trim(folder, analysis->config->caps.disk);
    if (warden->is_over_disk)
        analysis_cancel(analysis);
    else
        uv_timer_start(timer, on_gauge_time,
                       GAUGE_MS + GAUGE_SHARE * (uv_hrtime() - start) / 1000000, 0);
}

static void explain_caps(const Warden *warden, Trial *trial) {
    const Caps *caps = &warden->analysis->config->caps;
    Failure *failure = &trial->failure;
    if (failure->kind == FAILURE_MEMORY && trial->limits.memory == caps->memory)
        failure_hint(failure, "try a smaller input; this machine's site file allows no more");
    if (failure->kind == FAILURE_CANCELLED && warden->is_over_disk) {
        char *size = limits_format_size(caps->disk);
        failure_set(failure, FAILURE_OUTPUT,
                    "the run was stopped for using more than the %s of disk that this site allows",
                    size);
        failure_hint(failure, "have the program write less, list large files under 'inputs', or "
                              "free space with 'heddle clean'");
        free(size);
    }
}

void warden_run(Warden *warden, uv_loop_t *loop, Failure *refusal) {
    Analysis *analysis = warden->analysis;
    uv_timer_init(loop, &warden->gauge);
    uv_unref((uv_handle_t *)&warden->gauge);
    warden->gauge.data = warden;
    if (wait_for_turn(warden, loop, refusal) && analysis_start(analysis, loop, refusal)) {
        if (analysis->config->caps.disk)
            uv_timer_start(&warden->gauge, on_gauge_time, 0, 0);
        uv_run(loop, UV_RUN_DEFAULT);
    }
    LIST_EACH (trial, &analysis->trials)
        explain_caps(warden, trial);
    uv_close((uv_handle_t *)&warden->gauge, NULL);
    turn_leave(&warden->turn);
}
