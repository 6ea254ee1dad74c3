// Outside the passes that are wanted, the clock stands still. Frames, regions and teams are
// followed as ever, but their strands weigh nothing, so a window can open within any of them.
// Counts go on, and are put back when the clock starts again.
#include "profile/window.h"

#include "profile/deadline.h"
#include "profile/pages.h"
#include "profile/regions.h"
#include "profile/run.h"
#include "window/passes.h"

#include <string.h>

// An account's figures, as a pause began.
typedef struct {
    Sums sums[NESTING_COUNT];
    uint64_t iterations, tasks, locks_taken;
} Kept;

typedef struct {
    void *bytes;
    size_t size;
} Store;

// Both lists grow at their heads, so the stores are of all from these on, in order.
static const Account *first_kept_account;
static const LoadedModule *first_kept_module;
static Store kept_accounts, kept_runs;

static void *store_at(Store *store, size_t offset, size_t size) {
    if (offset + size > store->size) {
        store->bytes = pages_grow(store->bytes, store->size, 2 * (offset + size));
        store->size = 2 * (offset + size);
    }
    return (char *)store->bytes + offset;
}

static size_t size_of_runs(const Module *module) {
    return (size_t)(module->runs_end - module->runs) * sizeof *module->runs;
}

static void keep_runs(void) {
    size_t offset = 0;
    first_kept_module = profiler.modules;
    for (const LoadedModule *loaded = profiler.modules; loaded; loaded = loaded->next) {
        size_t size = size_of_runs(loaded->module);
        if (size)
            memcpy(store_at(&kept_runs, offset, size), loaded->module->runs, size);
        offset += size;
    }
}

static void put_back_runs(void) {
    size_t offset = 0;
    bool is_kept = false;
    for (const LoadedModule *loaded = profiler.modules; loaded; loaded = loaded->next) {
        uint64_t *runs = (uint64_t *)loaded->module->runs;
        size_t size = size_of_runs(loaded->module);
        is_kept |= loaded == first_kept_module;
        if (size && is_kept)
            memcpy(runs, store_at(&kept_runs, offset, size), size);
        else if (size)
            memset(runs, 0, size);
        offset += is_kept ? size : 0;
    }
}

static void keep_counts(void) {
    size_t index = 0;
    first_kept_account = profiler.accounts;
    for (const Account *account = profiler.accounts; account; account = account->next) {
        Kept *kept = store_at(&kept_accounts, index++ * sizeof *kept, sizeof *kept);
        *kept = (Kept){.iterations = account->iterations, account->tasks, account->locks_taken};
        for (Nesting nesting = 0; nesting < NESTING_COUNT; nesting++)
            kept->sums[nesting] = account->ledgers[nesting].all;
    }
}

// An invocation that held a pass has ended in the pause, and does count.
static void put_back_account(Account *account, const Kept *kept) {
    account->iterations = kept->iterations;
    account->tasks = kept->tasks;
    account->locks_taken = kept->locks_taken;
    for (Nesting nesting = 0; nesting < NESTING_COUNT; nesting++) {
        Sums *now = &account->ledgers[nesting].all;
        const Sums *then = &kept->sums[nesting];
        now->count = then->count + (now->work != then->work || now->local_work != then->local_work);
    }
}

static void put_back_counts(void) {
    const Kept *kept = NULL;
    for (Account *account = profiler.accounts; account; account = account->next) {
        if (account == first_kept_account)
            kept = kept_accounts.bytes;
        put_back_account(account, kept ? kept++ : &(Kept){0});
    }
}

static void stop_clock(void) {
    profiler.is_paused = true;
    profiler.steal_cost = profiler.split_cost = 0;
}

static void start_clock(void) {
    put_back_runs();
    put_back_counts();
    profiler.is_paused = false;
    profiler.steal_cost = profiler_cost(STEAL_COST);
    profiler.split_cost = profiler_cost(SPLIT_COST);
}

void window_watch(void) {
    deadline_watch();
    if (!window_start() || !hook_begin())
        return;
    profiler_hear_slowly();
    __heddle_clock = 0;
    stop_clock();
    hook_end();
}

void on_window_open(void) {
    if (!hook_begin())
        return;
    for (uint32_t step = 1; step < paths.count; step++)
        paths.steps[step].share.count = 0;
    hook_end();
}

// With the strand ended, nothing reads the blocks' runs until the clock has moved again.
void on_window_pause(void) {
    if (!hook_begin())
        return;
    strand_end();
    keep_runs();
    keep_counts();
    stop_clock();
    hook_end();
}

void on_window_resume(void) {
    if (!hook_begin())
        return;
    start_clock();
    hook_end();
}

void window_finish(void) {
    if (profiler.is_paused)
        start_clock();
}

void on_window_close(void) {
    run_finish();
}

// Only OpenMP has threads here, and window/turns.c comes with it.
__attribute__((weak)) void on_window_wait(void) {}
