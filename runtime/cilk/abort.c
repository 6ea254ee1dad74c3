#include "cilk/abort.h"

#include "cilk/deque.h"
#include "cilk/pool.h"

static atomic_bool program_aborts;

bool abort_covers(const Child *child) {
    if (!program_aborts)
        return false;
    for (; child; child = child->region->outer.child)
        if (child->region->aborts != child->aborts_before)
            return true;
    return false;
}

static bool strand_is_aborted(const Strand *strand) {
    const Region *region = strand->region;
    return (region && region->is_in_spawn && region->aborts != region->aborts_before_spawn) ||
           abort_covers(strand->child);
}

static bool check_now(Worker *worker) {
    lock_take(&worker->lock);
    bool is_aborted = strand_is_aborted(&worker->strand);
    worker->thread->is_aborted = is_aborted;
    RELAXED_STORE(&worker->must_check_abort, is_aborted);
    deque_call_attention(worker, is_aborted);
    lock_drop(&worker->lock);
    return is_aborted;
}

bool abort_check(Worker *worker) {
    return RELAXED_LOAD(&worker->must_check_abort) && check_now(worker);
}

void abort_check_new_strand(Worker *worker) {
    if (program_aborts)
        check_now(worker);
}

// The region of `frame`, whose own code or whose inlet is running. NULL if it was not stolen.
static Region *region_of(Worker *worker, const void *frame) {
    if (!worker)
        return NULL;
    lock_take(&worker->lock);
    Region *region = worker->strand.region;
    if (!region && worker->strand.child)
        region = worker->strand.child->region;
    if (region && region->frame != frame)
        region = NULL;
    lock_drop(&worker->lock);
    return region;
}

void __heddle_abort(void *frame) {
    Region *region = region_of(worker_self(), frame);
    if (!region)
        return;
    if (!program_aborts)
        program_aborts = true;
    region->aborts++;
    // A worker that takes up a strand after its turn here gets the count through its lock. One that
    // sees the guard before the flag keeps popping slowly, and so looks again.
    for (unsigned i = 0; i < pool_size(); i++) {
        Worker *worker = pool.workers[i];
        lock_take(&worker->lock);
        if (worker->thread) {
            RELAXED_STORE(&worker->must_check_abort, true);
            deque_call_attention(worker, true);
        }
        lock_drop(&worker->lock);
    }
}

int __heddle_synched(void *frame) {
    Worker *worker = worker_self();
    Region *region = region_of(worker, frame);
    return !region || (region == worker->strand.region && region->unfinished == 1);
}
