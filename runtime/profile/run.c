// The profile starts when the first counted module is loaded, and is written by the last
// destructor, which exit() runs from anywhere, a task included.
#include "profile/run.h"

#include "profile/blocks.h"
#include "profile/cilkscale.h"
#include "profile/crash.h"
#include "profile/named.h"
#include "profile/pages.h"
#include "profile/records.h"
#include "profile/regions.h"
#include "profile/timing.h"
#include "profile/window.h"

#include <errno.h>
#include <unistd.h>

static pid_t profiled_process;

void __heddle_module_load_2(const Module *module) {
    int saved_errno = errno;
    if (!profiled_process) {
        profiled_process = getpid();
        records_begin();
        timing_start();
        profiler_start();
        crash_watch();
        window_watch();
    }
    if (hook_begin()) {
        LoadedModule *loaded = pages_take(sizeof *loaded);
        *loaded = (LoadedModule){.module = module, .next = profiler.modules};
        blocks_add_module(loaded);
        profiler.modules = loaded;
        if (module->clock != &__heddle_clock)
            profiler_hear_slowly();
        else
            alternatives_start(module);
        hook_end();
    }
    errno = saved_errno;
}

__attribute__((destructor(101))) void run_finish(void) {
    if (getpid() != profiled_process)
        return;
    if (hook_begin()) {
        window_finish();
        named_finish();
        regions_finish();
        blocks_look();
        path_catch_up();
        path_credit_ledgers();
        alternatives_finish();
    } else if (!profiler.saw_threads) {
        return;
    }
    profiled_process = -1;
    records_end();
    if (!profiler.saw_threads)
        cilkscale_report();
}
