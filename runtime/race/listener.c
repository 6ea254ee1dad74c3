// Starts the race runtime, and follows the program's parallel structure.
//
// stamp     Names the accesses of one instruction in one context, and places them in order.h.
// path      The calls that lead to an access (paths.h).
// history   The accesses of one kind that a cell remembers (history.h).
// cell      The histories of writes and of reads of four bytes (shadow.h).
#include "events/steals.h"
#include "events/threads/scheduler.h"
#include "race/batches.h"
#include "race/records.h"
#include "race/report.h"
#include "race/sections.h"
#include "race/shadow.h"
#include "race/solitude.h"
#include "race/tasks.h"
#include "race/varying.h"
#include "race/window.h"

#include <errno.h>
#include <malloc.h>

EXPORT void __tsan_init(void);

enum {
    WORKERS = 4,
    STOLEN_DEPTH = 3 // of regions; a deeper task nearly always stays on its parent's core
};

// More than one worker, so that code which divides its work by their number does divide it.
const ListenerTraits listener_traits = {.plays_steals = true, .workers = WORKERS};

// Every instrumented file has a constructor that calls this, ahead of its others.
void __tsan_init(void) {
    if (shadow_chunks)
        return;
    int saved = errno;
    mallopt(M_ARENA_MAX, 1); // threads take turns, so more would only need more shadow
    records_open();
    shadow_start();
    report_start();
    varying_start();
    window_watch();
    scheduler_start();
    solitude_consider();
    errno = saved;
}

static void leave_worker(Locks locks) {
    strand.locks = locks ? locks_remove_worker(locks) : 0;
}

static Region *begin_region(void) {
    streams_flush();
    solitude_end();
    return order_begin_region();
}

// Whether a real run would give the region's tasks to different cores. A cilk_for around it has
// already kept them all busy.
static bool is_shared_out(const Region *region) {
    if (order_depth(region) >= STOLEN_DEPTH)
        return false;
    for (const Region *outer = order.regions; outer < region; outer++)
        if (outer->share_size)
            return false;
    return true;
}

// A real taskloop has far fewer tasks than it has here.
static bool is_lone_task(const Region *region, const Site *site) {
    return is_shared_out(region) && site && site->__kind == __heddle_site_omp_task;
}

Region *on_region_begin(const Site *site) {
    Region *region = begin_region();
    region->site = site;
    region->spawn_frame = strand.frame;
    return region;
}

// A grain size is a hint, and must not hide a race. So the loop runs whole, and its own marks say
// where each iteration begins.
unsigned long on_loop(Region *region, unsigned long count, unsigned long grain) {
    (void)grain;
    report_reached(region->site);
    region->is_loop = true;
    region->share_size = (count - 1) / WORKERS + 1;
    region->next_share = is_shared_out(region) ? 0 : NO_ITERATION;
    batch_reset();
    leave_worker(strand.locks);
    return count;
}

void on_fork(Region *region, const Site *site) {
    if (region->is_loop)
        return;
    streams_flush();
    report_reached(site);
    if (is_shared_out(region))
        samples_begin_task((uintptr_t)site);
    task_start(region, site);
}

void on_inlet(Region *region) {
    streams_flush();
    order_begin_inlet(region);
    strand_begin();
}

// Where the frame of a task's outermost function ends.
static uintptr_t top_of(const void *frame) {
#if defined(__x86_64__)
    return (uintptr_t)frame + 2 * sizeof(void *);
#else
    // A frame record can lie anywhere in its frame, so go by where the caller's frame begins.
    (void)frame;
    return strand.frame[strand.frame > strand.frames ? -1 : 0].stack_pointer;
#endif
}

// An iteration lasts until the next begins.
void on_fork_end(Region *region, const void *frame) {
    if (region->is_loop)
        return;
    streams_flush();
    if (is_shared_out(region))
        samples_begin_task((uintptr_t)region->site + 1);
    strand_forget_stack(top_of(frame));
    order_end_fork(region);
    leave_worker(region->parent_locks);
    strand_begin();
}

void on_join(Region *region, const Site *site) {
    (void)site;
    streams_flush();
    if (is_shared_out(region))
        samples_end();
    if (region->is_loop)
        task_end_iteration(region, STACK_POINTER());
    order_join(region);
    leave_worker(strand.locks);
    strand_begin();
    solitude_consider();
}

static Region *innermost_region(void) {
    return &order.regions[order.region_count - 1];
}

void on_iterations_begin(const Site *site, uintptr_t private_top) {
    Region *region = begin_region();
    on_reached(site);
    region->site = site;
    region->private_top = private_top;
    region->is_loop = true;
    if (site->__kind != __heddle_site_omp_simd)
        samples_begin_share((uintptr_t)site);
    batch_reset();
}

void on_iteration(uint64_t number) {
    if (!batch_extend(number) && !window_skips_iteration(innermost_region(), number))
        batch_next_iteration(innermost_region(), number, STACK_POINTER());
}

void __heddle_on_iteration(void *frame_top) {
    steals_steal();
    Region *region = innermost_region();
    if (UNLIKELY(region->iteration + 1 == region->next_share)) {
        region->next_share += region->share_size;
        streams_flush();
        samples_begin_task((uintptr_t)region->site);
    }
    if (!batch_extend(region->iteration + 1) &&
        !window_skips_iteration(region, region->iteration + 1))
        batch_next_iteration(region, region->iteration + 1, (uintptr_t)frame_top);
}

// Unlike after a sync, what comes next is on the same worker.
void on_iterations_end(void) {
    streams_flush();
    Region *region = innermost_region();
    task_end_iteration(region, STACK_POINTER());
    order_join(region);
    strand_begin();
    solitude_consider();
}

void on_task_begin(const Site *site) {
    Region *region = begin_region();
    on_reached(site);
    sections_cross();
    if (is_lone_task(region, site))
        samples_begin_task((uintptr_t)site);
    task_start(region, site);
    strand.locks = 0;
}

void on_task_end(uintptr_t stack_top) {
    streams_flush();
    Region *region = &order.regions[order.task_depth - 1];
    if (is_lone_task(region, region->site))
        samples_end_task();
    strand_forget_stack(stack_top);
    order_abandon(region);
    strand.locks = region->parent_locks;
    strand_begin();
}

void on_reached(const Site *site) {
    if (site)
        report_reached(site);
}

void on_worker(unsigned number) {
    streams_flush();
    samples_note_worker();
    leave_worker(strand.locks);
    strand_set_locks(locks_add(strand.locks, LOCK_FIRST_WORKER + number, false));
}

void on_worker_end(void) {
    streams_flush();
    leave_worker(strand.locks);
    strand_change_context();
}

void on_reuse(uintptr_t start, uintptr_t size) {
    streams_flush();
    shadow_clear(start, start + size + CELL_SPAN - 1);
    strand_change_context();
}

void on_unfollowed(const char *feature) {
    static Table told;
    __tsan_init();
    if (table_add(&told, (Key){(uintptr_t)feature, 0})) {
        record_begin(RECORD_UNFOLLOWED);
        record_string(feature);
        record_end();
    }
}

// Flipping a bit, and not counting a change, lets a strand keep its stamps across each look-up of
// a view.
void on_hide(void) {
    streams_flush();
    strand.hidden++;
    strand.context |= STRAND_HIDDEN;
}

void on_show(void) {
    streams_flush();
    if (--strand.hidden == 0)
        strand.context &= ~STRAND_HIDDEN;
}
