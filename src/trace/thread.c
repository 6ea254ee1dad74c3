// A thread's nested intervals and its state, as they turn into bars and totals.
#include "trace/replay.h"

enum {
    MOST_OPEN = 1 << 17,
    RECURSION_SOUGHT = 8, // intervals outwards
};

static bool is_recursive(const Thread *thread, size_t depth) {
    const Open *open = thread->open.items;
    for (size_t i = depth; i-- > 0 && depth - i <= RECURSION_SOUGHT;)
        if (open[i].label == open[depth].label)
            return true;
    return false;
}

static void add_bar(Timeline *timeline, Thread *thread, size_t depth, uint32_t cause) {
    Open *open = &thread->open.items[depth];
    uint64_t now = thread_now(timeline, thread);
    Label *label = &timeline->labels.items[open->label];
    if (!is_recursive(thread, depth))
        label->total += now - open->start;
    if (depth < DEEPEST_ROW && !timeline->keeps_no_bars) {
        while (thread->depths.count <= depth)
            LIST_ADD(&thread->depths, (BarRow){0});
        row_add(&thread->depths.items[depth],
                (Bar){open->start, now, open->label | (uint64_t)cause << LABEL_BITS});
    }
    open->start = now;
}

void thread_open(Timeline *timeline, Thread *thread, Open open) {
    open.start = thread_now(timeline, thread);
    if (thread->open.count < MOST_OPEN)
        LIST_ADD(&thread->open, open);
}

void thread_close(Timeline *timeline, Thread *thread, size_t depth, uint32_t cause) {
    Opens *open = &thread->open;
    for (size_t i = open->count; i-- > depth;)
        add_bar(timeline, thread, i, i == depth ? cause : 0);
    for (open->count--; depth < open->count; depth++)
        open->items[depth] = open->items[depth + 1];
}

void thread_close_from(Timeline *timeline, Thread *thread, size_t depth) {
    while (thread->open.count > depth)
        add_bar(timeline, thread, --thread->open.count, 0);
}

static State state_of(const Thread *thread, const Open *top) {
    if (thread->has_ended)
        return STATE_COUNT;
    // One that spins can lose its processor, and then holds up those that it would have released.
    if (top && kind_is_wait(top->kind))
        return thread->standing == OP_PREEMPT ? STATE_DESCHEDULED : STATE_WAIT;
    if (thread->lacks_strand || (thread->is_pool && !top))
        return STATE_IDLE;
    return thread->standing == OP_RUN     ? STATE_WORK
           : thread->standing == OP_BLOCK ? STATE_BLOCKED
                                          : STATE_DESCHEDULED;
}

static void charge(Timeline *timeline, Thread *thread, uint64_t time) {
    Label *label = &timeline->labels.items[thread->charged];
    if (thread->state == STATE_WAIT) {
        label->waiting += time;
        label->longest_wait = later(label->longest_wait, time);
        thread->lock_wait += label->kind == KIND_LOCK || label->kind == KIND_CRITICAL ? time : 0;
    } else if (thread->state == STATE_BLOCKED && thread->charged) {
        label->blocked += time;
        label->blocks++;
    } else if (thread->state == STATE_BLOCKED) {
        thread->unplaced_block += time;
    }
}

static void leave_state(Timeline *timeline, Thread *thread, uint64_t now) {
    State state = thread->state;
    if (state == STATE_COUNT || now == thread->state_since)
        return;
    thread->spent[state] += now - thread->state_since;
    charge(timeline, thread, now - thread->state_since);
    if (state != STATE_WORK || timeline->is_compensated)
        timeline_add_bar(timeline, &thread->states[state], (Bar){thread->state_since, now, 0});
}

static bool is_runnable(State state) {
    return state == STATE_WORK || state == STATE_DESCHEDULED;
}

static void count_change(Timeline *timeline, State from, State to) {
    if ((from == STATE_WORK) != (to == STATE_WORK) && !timeline->is_compensated &&
        !timeline->keeps_no_bars)
        levels_step(&timeline->levels, timeline->raw, to == STATE_WORK);
    if (is_runnable(from) == is_runnable(to))
        return;
    if (timeline->runnable > timeline->cores)
        timeline->crowded += timeline->raw - timeline->runnable_since;
    timeline->runnable_since = timeline->raw;
    timeline->runnable += is_runnable(to) ? 1U : -1U;
    timeline->most_runnable = (unsigned)later(timeline->most_runnable, timeline->runnable);
}

void thread_settle(Timeline *timeline, Thread *thread) {
    const Open *top = thread->open.count ? &thread->open.items[thread->open.count - 1] : NULL;
    State state = state_of(thread, top);
    thread->is_active =
        state != STATE_COUNT && state != STATE_IDLE && !(top && kind_is_wait(top->kind));
    uint32_t charged = top && (state == STATE_WAIT || state == STATE_BLOCKED) ? top->label : 0;
    if (state == thread->state && charged == thread->charged)
        return;
    uint64_t now = thread_now(timeline, thread);
    leave_state(timeline, thread, now);
    count_change(timeline, thread->state, state);
    thread->state = state;
    thread->state_since = now;
    thread->charged = charged;
}

void thread_begin(Timeline *timeline, Thread *thread) {
    thread->has_begun = true;
    thread->start = thread_now(timeline, thread);
    LIST_ADD(&timeline->living, thread);
}

void thread_end(Timeline *timeline, Thread *thread) {
    thread_close_from(timeline, thread, 0);
    thread->has_ended = true;
    thread->end = thread_now(timeline, thread);
    thread_settle(timeline, thread);
    LIST_FREE(&thread->open);
    for (size_t i = timeline->living.count; i-- > 0;) {
        if (timeline->living.items[i] == thread) {
            timeline->living.items[i] = timeline->living.items[--timeline->living.count];
            break;
        }
    }
}
