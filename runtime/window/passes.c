// The memory checker's threads really overlap, so shared counts are atomic. Nothing here calls a
// part of libc that the race checker wraps.
#include "window/passes.h"

#include "window/ending.h"
#include "window/format.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#define MARK __attribute__((visibility("default")))

MARK int __heddle_on_window_enter(void);
MARK void __heddle_on_window_pass(void);
MARK void __heddle_on_window_leave(const int *unused);
MARK void __heddle_on_window_begin(const char *name);
MARK void __heddle_on_window_end(const char *name);

enum {
    // A thread that has ended its last pass waits so often for the others. Then it goes on, since
    // they may be waiting for it.
    MOST_WAITS = 25,
    // A thread that is outside the loop or region may never come back. The window closes without it
    // when another has made so many passes beyond the last, and it has made none.
    PATIENCE = 16,
};

typedef enum {
    STAGE_AHEAD,
    STAGE_OPEN,
    STAGE_CLOSED,
} Stage;

// One thread's.
typedef struct {
    uint64_t passes; // that it has begun
    unsigned depth;  // in the loop or region
    bool is_in_pass, is_done;
    uint64_t progress_seen;
    unsigned vain_passes; // since that changed
} Runner;

static const char *window_name;
static uint64_t first, last;
static __thread Runner self;

static _Atomic Stage stage;
static atomic_uint in_wanted_passes;
static atomic_uint behind;        // threads that have made a pass, and have not ended the last
static atomic_uint behind_within; // threads that are in the loop or region, and have not
static _Atomic uint64_t progress; // their passes

bool window_start(void) {
    char *passes = getenv(WINDOW_PASSES_VARIABLE);
    if (!passes || !(window_name = getenv(WINDOW_VARIABLE)))
        return false;
    first = strtoull(passes, &passes, 10);
    last = *passes == '-' ? strtoull(passes + 1, NULL, 10) : first;
    ending_start();
    return true;
}

static void wait_for_others(void) {
    int saved = errno;
    on_window_wait();
    errno = saved;
}

static bool move_on(Stage from, Stage to) {
    return atomic_compare_exchange_strong(&stage, &from, to);
}

// Waiting first keeps other threads' earlier passes out of the window.
static void open_window(void) {
    wait_for_others();
    if (move_on(STAGE_AHEAD, STAGE_OPEN)) {
        ending_note(WINDOW_OPENED);
        on_window_open();
    }
}

static void close_window(void) {
    if (move_on(STAGE_OPEN, STAGE_CLOSED)) {
        int saved = errno;
        on_window_close();
        errno = saved;
        ending_begin();
    }
}

// Even if none is known to be behind: a thread may have yet to reach its first pass.
static void finish_thread(void) {
    self.is_done = true;
    behind--;
    behind_within--;
    unsigned waits = 0;
    do
        wait_for_others();
    while ((behind || behind_within) && ++waits < MOST_WAITS);
    if (!behind && !behind_within)
        close_window();
}

static void pass_beyond_window(void) {
    if (stage == STAGE_CLOSED)
        return ending_try_again();
    wait_for_others();
    self.vain_passes = self.progress_seen == progress ? self.vain_passes + 1 : 0;
    self.progress_seen = progress;
    if (!behind_within && (!behind || self.vain_passes >= PATIENCE))
        close_window();
}

static void end_pass(void) {
    if (!self.is_in_pass)
        return;
    self.is_in_pass = false;
    if (--in_wanted_passes == 0)
        on_window_pause();
    if (self.passes == last)
        finish_thread();
}

static void begin_pass(void) {
    if (self.is_done || stage == STAGE_CLOSED)
        return pass_beyond_window();
    progress++;
    if (++self.passes == 1)
        behind++;
    if (self.passes < first)
        return;
    if (stage == STAGE_AHEAD)
        open_window();
    self.is_in_pass = true;
    if (in_wanted_passes++ == 0)
        on_window_resume();
}

int __heddle_on_window_enter(void) {
    if (window_name && self.depth++ == 0 && !self.is_done)
        behind_within++;
    return 0;
}

void __heddle_on_window_pass(void) {
    if (self.depth != 1)
        return;
    // Between two passes that are wanted there is nothing to leave out.
    if (self.is_in_pass && self.passes < last) {
        progress++;
        self.passes++;
        return;
    }
    end_pass();
    begin_pass();
}

void __heddle_on_window_leave(const int *unused) {
    (void)unused;
    if (!self.depth || --self.depth)
        return;
    end_pass();
    if (!self.is_done)
        behind_within--;
}

static bool is_window(const char *name) {
    const char *wanted = window_name;
    if (!name || !wanted)
        return false;
    while (*name && *name == *wanted)
        name++, wanted++;
    return *name == *wanted;
}

void window_begin_region(const char *name) {
    if (is_window(name)) {
        __heddle_on_window_enter();
        __heddle_on_window_pass();
    }
}

void window_end_region(const char *name) {
    if (is_window(name))
        __heddle_on_window_leave(NULL);
}

void __heddle_on_window_begin(const char *name) {
    window_begin_region(name);
}

void __heddle_on_window_end(const char *name) {
    window_end_region(name);
}
