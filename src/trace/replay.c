// What each of a program's own events means.
#include "trace/replay.h"

#include "trace/format.h"

enum {
    ENDS_SOUGHT = 64, // intervals outwards; an end whose beginning was not seen matches none
    NOT_OPEN = -1,
    // What lies this close under a spawn's stack pointer is the child's.
    CHILD_FRAMES = (1 << 20) / FRAME_UNIT,
    PAUSE_SHOWN = 100 * 1000,
};

static ptrdiff_t find_open(const Thread *thread, Kind kind, uint32_t label, uint64_t object) {
    ptrdiff_t count = (ptrdiff_t)thread->open.count;
    for (ptrdiff_t depth = count; depth-- > 0 && count - depth <= ENDS_SOUGHT;) {
        const Open *open = &thread->open.items[depth];
        if (label ? open->label == label
                  : open->kind == kind && (!object || open->object == object))
            return depth;
        // An inner region cannot end an outer one's construct.
        if (open->kind == KIND_PARALLEL && !label && !object)
            break;
    }
    return NOT_OPEN;
}

static uint64_t region_of(const Thread *thread) {
    for (size_t depth = thread->open.count; depth-- > 0;)
        if (thread->open.items[depth].kind == KIND_PARALLEL)
            return thread->open.items[depth].object;
    return 0;
}

static void add_arrow(Timeline *timeline, Thread *to, ArrowKind kind, uint32_t from,
                      uint64_t start) {
    uint64_t now = thread_now(timeline, to);
    timeline_add_bar(timeline, &to->arrows,
                     (Bar){now, now, arrow_value(kind, from, now - earlier(start, now))});
}

// Returns the thread that it waited for, or 0.
static uint32_t acquire(Timeline *timeline, Thread *thread, uint64_t address, ArrowKind kind) {
    const Object *object = order_find(timeline, thread, address);
    bool has_waited = order_acquire(timeline, thread, object);
    if (has_waited ||
        (kind == ARROW_FORK && object->releaser && object->releaser != thread->number))
        add_arrow(timeline, thread, kind, object->releaser,
                  timeline->is_compensated ? object->clock : object->raw);
    return has_waited ? object->releaser : 0;
}

static void release(Timeline *timeline, Thread *thread, uint64_t address) {
    order_release(timeline, thread, order_find(timeline, thread, address));
}

static void open_new(Timeline *timeline, Thread *thread, Open open) {
    timeline->labels.items[open.label].count++;
    thread_open(timeline, thread, open);
}

static void on_begin(Timeline *timeline, Thread *thread, const Event *event) {
    Kind kind = timeline->labels.items[event->label].kind;
    Open open = {event->label, (uint32_t)event->extra, kind, event->object, 0};
    if (kind == KIND_THREAD || kind == KIND_PARALLEL)
        acquire(timeline, thread, open.object, ARROW_FORK);
    else if (kind == KIND_HOLD || kind == KIND_TASK)
        order_acquire(timeline, thread, order_find(timeline, thread, open.object));
    else
        order_advance(timeline, thread);
    if (kind == KIND_BARRIER)
        release(timeline, thread, open.object = open.object ? open.object : region_of(thread));
    if (kind == KIND_THREAD)
        thread->routine = event->label;
    open_new(timeline, thread, open);
}

static void note_holder(Label *wait, const Object *lock) {
    if (!wait->holder_lead) {
        wait->holder = lock->releaser;
        wait->holder_label = lock->label;
    }
    wait->holder_lead += wait->holder_label == lock->label ? 1 : (uint64_t)-1;
}

static uint32_t end_wait(Timeline *timeline, Thread *thread, const Open *open) {
    bool is_lock = open->kind == KIND_LOCK || open->kind == KIND_CRITICAL;
    uint32_t cause =
        acquire(timeline, thread, open->object, is_lock ? ARROW_HAND_OVER : ARROW_WAKE);
    if (is_lock && cause)
        note_holder(&timeline->labels.items[open->label],
                    order_find(timeline, thread, open->object));
    return cause;
}

static void end_work(Timeline *timeline, Thread *thread, const Open *open) {
    order_advance(timeline, thread);
    if (open->kind == KIND_HOLD) {
        Object *lock = order_find(timeline, thread, open->object);
        order_release(timeline, thread, lock);
        lock->label = open->label;
    } else if (open->kind == KIND_TASK) {
        release(timeline, thread, open->object);
        release(timeline, thread, region_of(thread));
    }
}

static bool is_scoped(Kind kind) {
    return kind_is_sensor(kind) && kind != KIND_NAMED;
}

static void on_end(Timeline *timeline, Thread *thread, const Event *event) {
    ptrdiff_t depth =
        find_open(thread, (Kind)earlier(event->extra, KIND_COUNT), event->label, event->object);
    if (depth == NOT_OPEN)
        return;
    const Open *open = &thread->open.items[depth];
    uint32_t cause = 0;
    if (kind_is_wait(open->kind))
        cause = end_wait(timeline, thread, open);
    else
        end_work(timeline, thread, open);
    // A longjmp has left those within it.
    for (size_t inner = thread->open.count; is_scoped(open->kind) && --inner > (size_t)depth;)
        if (is_scoped(thread->open.items[inner].kind))
            thread_close(timeline, thread, inner, 0);
    thread_close(timeline, thread, (size_t)depth, cause);
}

// Ends the interval of this kind and object on each of the process's threads, with all within it.
static void end_for_all(Timeline *timeline, Thread *thread, Kind kind, uint64_t address) {
    LIST_EACH (each, &timeline->living) {
        Thread *other = *each;
        ptrdiff_t depth =
            other->process == thread->process ? find_open(other, kind, 0, address) : NOT_OPEN;
        if (depth == NOT_OPEN)
            continue;
        order_follow(timeline, other, thread->shift, thread->clock);
        thread_close_from(timeline, other, (size_t)depth);
        thread_settle(timeline, other);
    }
}

static void on_joined(Timeline *timeline, Thread *thread, const Event *event) {
    acquire(timeline, thread, event->object, ARROW_WAKE);
    end_for_all(timeline, thread, KIND_PARALLEL, event->object);
}

// Adds its sensors, up to the first that belongs to the child of a spawn at `sp`, if that is given.
static void copy_sensors(const Thread *thread, const uint32_t *sp, Opens *copy) {
    LIST_EACH (open, &thread->open) {
        if (!kind_is_sensor(open->kind))
            continue;
        if (sp && open->frame && *sp - open->frame - 1 < CHILD_FRAMES)
            return;
        LIST_ADD(copy, *open);
    }
}

// A frame's sensors go with it from worker to worker. A thread's own strand needs no bar.
static void take_up_strand(Timeline *timeline, Thread *thread, uint32_t label, Opens *sensors) {
    ptrdiff_t wait = find_open(thread, KIND_SYNC, 0, 0);
    if (wait != NOT_OPEN)
        thread_close_from(timeline, thread, (size_t)wait);
    thread->lacks_strand = false;
    if (label)
        open_new(timeline, thread, (Open){label, .kind = KIND_STRAND});
    LIST_EACH (open, sensors)
        thread_open(timeline, thread, *open);
    LIST_FREE(sensors);
}

static void on_steal(Timeline *timeline, Thread *thief, const Event *event) {
    const Thread *victim = timeline_thread(timeline, (uint32_t)event->extra);
    Opens sensors = {0};
    order_follow(timeline, thief, (victim ? victim : thief)->shift, 0);
    if (victim) {
        copy_sensors(victim, &(uint32_t){(uint32_t)(event->extra >> 32)}, &sensors);
        add_arrow(timeline, thief, ARROW_STEAL, victim->number, thread_now(timeline, thief));
    }
    thief->steals++;
    order_find(timeline, thief, event->object)->label = event->label;
    take_up_strand(timeline, thief, event->label, &sensors);
}

// The wait after a child is put down to its spawn, whose label as a sync follows that as a strand.
static void on_strand_end(Timeline *timeline, Thread *thread, const Event *event) {
    order_advance(timeline, thread);
    Object *region = order_find(timeline, thread, event->object);
    order_release(timeline, thread, region);
    uint32_t label = event->op == OP_SYNC ? event->label : region->label ? region->label + 1 : 0;
    if (event->op == OP_SYNC) {
        region->saved.count = 0;
        copy_sensors(thread, NULL, &region->saved);
    }
    for (size_t depth = thread->open.count; depth-- > 0;)
        if (kind_is_sensor(thread->open.items[depth].kind) ||
            thread->open.items[depth].kind == KIND_STRAND)
            thread_close(timeline, thread, depth, 0);
    thread->lacks_strand = true;
    if (label && label < timeline->labels.count)
        open_new(timeline, thread, (Open){label, .kind = KIND_SYNC, .object = event->object});
}

static void on_resume(Timeline *timeline, Thread *thread, const Event *event) {
    acquire(timeline, thread, event->object, ARROW_WAKE);
    Object *region = order_find(timeline, thread, event->object);
    Object ended = *region;
    *region = (Object){0};
    take_up_strand(timeline, thread, thread->is_pool ? ended.label : 0, &ended.saved);
    end_for_all(timeline, thread, KIND_SYNC, event->object);
}

// The ends of inner intervals may be among the lost, and the outer ones are likely still open.
static void on_lost(Timeline *timeline, Thread *thread) {
    uint64_t since = timeline->is_compensated ? thread->clock : thread->raw;
    size_t depth = thread->open.count;
    for (Kind kind; depth && (kind = thread->open.items[depth - 1].kind,
                             kind < KIND_THREAD || kind > KIND_PARALLEL);)
        depth--;
    order_advance(timeline, thread);
    thread_close_from(timeline, thread, depth);
    timeline_add_bar(timeline, &thread->gaps, (Bar){since, thread_now(timeline, thread), GAP_LOST});
}

static void on_cost(Timeline *timeline, Thread *thread, const Event *event) {
    uint64_t spent = earlier(event->object, timeline->raw - thread->raw);
    double cost = (double)(uint32_t)event->extra / COST_SCALE;
    thread->cost = thread->cost ? (3 * thread->cost + cost) / 4 : cost;
    thread->shift += (double)spent;
    thread->own_cost += (double)spent;
    if (spent < PAUSE_SHOWN)
        return;
    timeline->paused += spent;
    if (!timeline->is_compensated)
        timeline_add_bar(timeline, &thread->gaps,
                         (Bar){timeline->raw - spent, timeline->raw, GAP_PAUSED});
}

static void dispatch(Timeline *timeline, Thread *thread, const Event *event) {
    switch (event->op) {
    case OP_BEGIN:
        return on_begin(timeline, thread, event);
    case OP_END:
        return on_end(timeline, thread, event);
    case OP_JOINED:
        return on_joined(timeline, thread, event);
    case OP_STEAL:
        return on_steal(timeline, thread, event);
    case OP_CHILD_END:
    case OP_SYNC:
        return on_strand_end(timeline, thread, event);
    case OP_RESUME:
        return on_resume(timeline, thread, event);
    case OP_LOST:
        return on_lost(timeline, thread);
    case OP_POOL:
        thread->is_pool = true;
        acquire(timeline, thread, event->object, ARROW_FORK);
        return;
    case OP_RELEASE:
    case OP_THREAD_END:
        order_advance(timeline, thread);
        return release(timeline, thread, event->object);
    default:
        return;
    }
}

void replay_event(Timeline *timeline, uint32_t track, const Event *event) {
    timeline->raw = later(timeline->raw, event->time);
    timeline->events += event->op != OP_COST;
    if (track == KERNEL_TRACK)
        return replay_kernel_event(timeline, event);
    Thread *thread = timeline_thread(timeline, track);
    if (!thread || thread->has_ended || event->label >= timeline->labels.count)
        return;
    if (!thread->has_begun) {
        order_follow(timeline, thread, timeline->shift, 0);
        thread_begin(timeline, thread);
    }
    if (event->op == OP_COST) {
        on_cost(timeline, thread, event);
    } else {
        thread->has_events = true;
        thread->shift += thread->cost;
        thread->own_cost += thread->cost;
        dispatch(timeline, thread, event);
    }
    if (event->op == OP_THREAD_END)
        thread_end(timeline, thread);
    thread_settle(timeline, thread);
    if (thread->state == STATE_WORK)
        timeline->shift = thread->shift;
}
