#include "cilk/region.h"

#include "cilk/abort.h"
#include "cilk/deque.h"
#include "cilk/scheduler.h"
#include "cilk/sleep.h"
#include "cilk/tracer.h"

#include <errno.h>

#define RECORD_NEW(worker, type) ((type *)heap_take(&(worker)->heap, sizeof(type), alignof(type)))
#define RECORD_FREE(record)                                                                        \
    heap_release(&worker_self()->heap, record, sizeof *(record), __alignof__(*(record)))

// A stolen frame keeps its stack pointer's low bits, for code that has realigned its stack.
enum {
    KEPT_ALIGNMENT = 256
};

__HEDDLE_EXPORT void __asan_unpoison_memory_region(const volatile void *, size_t)
    __attribute__((weak));

static Region *region_new(Worker *worker, void *frame, Strand outer) {
    Region *region = RECORD_NEW(worker, Region);
    *region = (Region){.frame = frame, .outer = outer, .unfinished = 1};
    return region;
}

static Child *region_add_child(Worker *thief, Region *region, Stack *stack) {
    Child *child = RECORD_NEW(thief, Child);
    *child = (Child){
        .region = region,
        .sp = region->context.sp,
        .stack = region->last ? stack : NULL,
        .aborts_before = region->aborts_before_spawn,
    };
    *(region->last ? &region->last->next : &region->first) = child;
    region->last = child;
    region->is_in_spawn = false;
    // The victim's lock puts this before the child's decrement.
    atomic_fetch_add_explicit(&region->unfinished, 1, memory_order_relaxed);
    return child;
}

Strand region_steal(Worker *thief, Worker *victim, const Slot *slot) {
    Strand strand = victim->strand;
    if (!strand.region || strand.region->frame != slot->context.frame)
        strand.region = region_new(thief, slot->context.frame, strand);
    Region *region = strand.region;
    region->context = context_after_return(&slot->context);
    region->pedigree = slot->pedigree;
    region->saved_errno = __atomic_load_n(victim->errno_address, __ATOMIC_RELAXED);
    Child *child = region_add_child(thief, region, strand.stack);
    tracer_tell(OP_STEAL, region, &region->context, victim->thread_id);
    // The victim reads the rest of its strand without the lock.
    victim->strand.region = NULL;
    victim->strand.child = child;
    RELAXED_STORE(&victim->thread->stolen_frame, NULL);
    return strand;
}

static void worker_take_up(Worker *worker, Strand strand) {
    lock_take(&worker->lock);
    worker_set_strand(worker, strand);
    RELAXED_STORE(&worker->is_busy, true);
    lock_drop(&worker->lock);
    worker->thread->views = NULL;
    uint64_t modes = RELAXED_LOAD(&strand.root->float_modes);
    if (float_modes_get() != modes)
        float_modes_set(modes);
}

// Reducers' callbacks may have spawned since the strand was taken up, so the worker is found anew.
_Noreturn static void continuation_resume(const Context *context, uint64_t pedigree, int error) {
    Thread *thread = thread_self();
    thread->pedigree = pedigree;
    abort_check_new_strand(thread->worker);
    *thread->worker->errno_address = error;
    context_resume(context);
}

// Pairs with the release in end_child.
static bool child_has_ended(Child *child) {
    return atomic_load_explicit(&child->has_ended, memory_order_acquire);
}

// Merges neighbours that have both ended, so that a loop of spawns takes constant memory.
static void region_merge_ended(Region *region) {
    for (Child *left = region->first, *right; (right = left->next);) {
        if (!child_has_ended(left) || !child_has_ended(right)) {
            left = right;
            continue;
        }
        left->views = views_merge(left->views, right->views);
        exceptions_merge(&left->exceptions, right->exceptions);
        left->next = right->next;
        if (region->last == right)
            region->last = left;
        RECORD_FREE(right);
    }
}

static void begin_stolen(void *record) {
    Region *region = record;
    region_merge_ended(region);
    lock_take(&region->inlet_lock);
    continuation_resume(&region->context, region->pedigree, region->saved_errno);
}

// Code may pop arguments, or store outgoing ones above the stack pointer, but stays in its frame.
static char *stolen_stack_pointer(const Region *region, Stack *stack) {
    size_t frame_size = (size_t)((char *)region->frame - (region->context.sp + region->to_home));
    size_t room = frame_size < stack->size / 4 ? frame_size : stack->size / 4;
    char *sp = stack_top(stack) - room;
    return sp - (size_t)(sp - region->context.sp) % KEPT_ALIGNMENT;
}

void region_run_stolen(Worker *thief, Strand strand) {
    Region *region = strand.region;
    strand.stack = stack_take(&thief->stacks, region->frame);
    char *sp = stolen_stack_pointer(region, strand.stack);
    region->to_home += region->context.sp - sp;
    region->context.sp = sp;
    worker_take_up(thief, strand);
    stack_run(sp, begin_stolen, region);
}

static void begin_synced(void *record) {
    Region *region = record;
    region_merge_ended(region);
    ViewMap *views = views_merge(region->first->views, region->views);
    Thread *thread = thread_self();
    thread->views = views_merge(views, thread->views);
    exceptions_merge(&region->first->exceptions, region->exceptions);
    exceptions_give(region->first->exceptions);
    Region ended = *region;
    RECORD_FREE(region->first);
    RECORD_FREE(region);
    continuation_resume(&ended.context, ended.pedigree, ended.saved_errno);
}

void region_run_synced(Worker *worker, Region *region) {
    tracer_tell(OP_RESUME, region, NULL, 0);
    region->context.sp += region->to_home;
    worker_take_up(worker, region->outer);
    stack_run(region->context.sp, begin_synced, region);
}

// Whoever finishes the last part of a region goes on past its sync. Each decrement releases a
// part's writes, and its use of the home, to the last one, and to the load in __heddle_synched.
_Noreturn static void region_finish_part(Worker *worker, Region *region) {
    if (atomic_fetch_sub_explicit(&region->unfinished, 1, memory_order_acq_rel) == 1) {
        Worker *root = region->outer.root;
        if (region->outer.region || region->outer.child || root == worker)
            region_run_synced(worker, region);
        // Pairs with the acquire in answer_summons. It must be sequentially consistent too, so that
        // either is_summoned sees it, or sleep_wake sees the guest asleep.
        root->finished_root = region;
        sleep_wake(root);
    }
    scheduler_find_work(worker);
}

// Runs on the scheduler's stack: once this part is finished, another worker may use the old one.
static void end_child(void *record) {
    Worker *worker = record;
    Child *child = worker->strand.child;
    Region *region = child->region;
    tracer_tell(OP_CHILD_END, region, NULL, 0);
    if (child->stack)
        stack_release(child->stack);
    child->views = worker->thread->views;
    exceptions_take(&child->exceptions);
    // Pairs with the acquire in child_has_ended, after which the record may be freed.
    atomic_store_explicit(&child->has_ended, true, memory_order_release);
    region_finish_part(worker, region);
}

static void end_continuation(void *record) {
    Worker *worker = record;
    stack_release(worker->strand.stack);
    region_finish_part(worker, worker->strand.region);
}

static void worker_move_to(Worker *worker, Strand strand) {
    lock_take(&worker->lock);
    worker_set_strand(worker, strand);
    lock_drop(&worker->lock);
}

void region_sync(const Context *entry) {
    Worker *worker = worker_self();
    Region *region = worker->strand.region;
    if (!region->first) {
        worker_move_to(worker, region->outer);
        RECORD_FREE(region);
        return;
    }
    region->context = context_after_return(entry);
    region->views = worker->thread->views;
    exceptions_take(&region->exceptions);
    region->pedigree = worker->thread->pedigree;
    region->saved_errno = errno;
    tracer_tell(OP_SYNC, region, &region->context, 0);
    lock_drop(&region->inlet_lock);
    scheduler_switch(worker, end_continuation);
}

void __heddle_nest_region(void) {
    Worker *worker = worker_self();
    Strand strand = worker->strand;
    strand.region = region_new(worker, strand.region->frame, strand);
    lock_take(&strand.region->inlet_lock);
    worker_move_to(worker, strand);
}

void region_before_spawn(Region *region, const void *frame) {
    if (region->frame != frame)
        return;
    region->aborts_before_spawn = RELAXED_LOAD(&region->aborts);
    region->is_in_spawn = true;
    lock_drop(&region->inlet_lock);
}

// The worker kept the continuation in `slot`. Returns whether the child was aborted.
static bool return_to_parent(Worker *worker, const Slot *slot) {
    // With the deque empty, no thief can change the strand.
    Region *region = slot == worker->base ? worker->strand.region : NULL;
    bool was_aborted = false;
    if (region && region->frame == slot->context.frame) {
        lock_take(&region->inlet_lock);
        region->is_in_spawn = false;
        was_aborted = RELAXED_LOAD(&region->aborts) != region->aborts_before_spawn;
    }
    return abort_check(worker) || was_aborted;
}

int __heddle_child_return(int has_inlet) {
    Worker *worker = worker_self();
    Slot *slot = deque_finish_pop(worker);
    if (slot)
        return return_to_parent(worker, slot) ? __heddle_child_aborted : 0;
    Child *child = worker->strand.child;
    if (has_inlet)
        lock_take(&child->region->inlet_lock);
    return __heddle_child_detached | (abort_covers(child) ? __heddle_child_aborted : 0);
}

void __heddle_child_leave(int has_inlet) {
    Worker *worker = worker_self();
    if (has_inlet)
        lock_drop(&worker->strand.child->region->inlet_lock);
    // The helper never returns, so ASan would go on guarding its frame.
    if (__asan_unpoison_memory_region) {
        char *here = __builtin_frame_address(0);
        __asan_unpoison_memory_region(here, (size_t)(worker->strand.child->sp - here));
    }
    scheduler_switch(worker, end_child);
}

void __heddle_pop_slowly(void) {
    if (__heddle_child_return(false) & __heddle_child_detached)
        __heddle_child_leave(false);
}
