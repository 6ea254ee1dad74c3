// What the kernel's events mean, for threads and for processors.
#include "trace/replay.h"

// A thread at rest has no clock of its own: that waits for the event that ends its rest.
static uint64_t time_for(Timeline *timeline, Thread *thread) {
    if (thread->has_begun && !thread_is_at_rest(thread))
        order_advance(timeline, thread);
    if (!timeline->is_compensated)
        return timeline->raw;
    if (!thread_is_at_rest(thread))
        return thread->clock;
    return timeline->shift < (double)timeline->raw ? timeline->raw - (uint64_t)timeline->shift : 0;
}

// The time for which the recorder kept a thread off its processor is a cost of recording.
static void end_displacement(Timeline *timeline, Thread *thread) {
    if (!thread || !thread->displaced_since)
        return;
    thread->shift += (double)(timeline->raw - thread->displaced_since);
    thread->own_cost += (double)(timeline->raw - thread->displaced_since);
    thread->displaced_since = 0;
}

static void vacate(Timeline *timeline, Processor *processor) {
    Thread *thread = timeline_thread(timeline, processor->thread);
    if (!thread)
        return;
    if (thread->is_recorder)
        end_displacement(timeline, timeline_thread(timeline, processor->preempted));
    if (!thread->is_recorder || !timeline->is_compensated)
        timeline_add_bar(timeline, &processor->row,
                         (Bar){processor->since, time_for(timeline, thread), thread->number});
    processor->thread = processor->preempted = 0;
}

void replay_vacate_processors(Timeline *timeline) {
    LIST_EACH (processor, &timeline->processors)
        vacate(timeline, processor);
}

static void vacate_own(Timeline *timeline, const Thread *thread) {
    if (thread->processor >= 0 &&
        timeline->processors.items[thread->processor].thread == thread->number)
        vacate(timeline, &timeline->processors.items[thread->processor]);
}

static void on_run(Timeline *timeline, Thread *thread, int number) {
    Processor *processor = &timeline->processors.items[number];
    end_displacement(timeline, thread);
    vacate_own(timeline, thread);
    vacate(timeline, processor);
    Thread *preempted = timeline_thread(timeline, processor->preempted);
    if (thread->is_recorder && preempted && preempted->standing == OP_PREEMPT &&
        !thread_is_at_rest(preempted))
        preempted->displaced_since = timeline->raw;
    thread->migrations += thread->processor >= 0 && thread->processor != number;
    thread->processor = number;
    processor->thread = thread->number;
    processor->since = time_for(timeline, thread);
}

static void on_stop(Timeline *timeline, Thread *thread, Processor *processor, Op op) {
    vacate_own(timeline, thread);
    time_for(timeline, thread);
    thread->switches++;
    thread->preemptions += op == OP_PREEMPT;
    if (!thread->is_recorder)
        processor->preempted = op == OP_PREEMPT ? thread->number : 0;
}

void replay_exit(Timeline *timeline, Thread *thread) {
    vacate_own(timeline, thread);
    if (!thread->has_begun || thread->has_ended)
        return;
    if (thread_is_at_rest(thread))
        order_follow(timeline, thread, timeline->shift, 0);
    else
        order_advance(timeline, thread);
    thread_end(timeline, thread);
}

void replay_kernel_event(Timeline *timeline, const Event *event) {
    Thread *thread = timeline_thread(timeline, event->extra);
    if (!thread || event->op < OP_BORN || event->op > OP_EXIT ||
        (event->op != OP_BORN && event->object >= MOST_PROCESSORS))
        return;
    if (event->op == OP_EXIT)
        return replay_exit(timeline, thread);
    Thread *parent = event->op == OP_BORN ? timeline_thread(timeline, event->object) : NULL;
    if (parent)
        parent->has_children = true;
    if (!thread->has_begun && !thread->is_recorder) {
        order_follow(timeline, thread, parent ? parent->shift : timeline->shift, 0);
        thread_begin(timeline, thread);
    }
    while (event->op != OP_BORN && timeline->processors.count <= event->object)
        LIST_ADD(&timeline->processors, (Processor){0});
    if (event->op == OP_RUN)
        on_run(timeline, thread, (int)event->object);
    else if (event->op != OP_BORN)
        on_stop(timeline, thread, &timeline->processors.items[event->object], event->op);
    thread->standing = event->op == OP_BORN ? OP_PREEMPT : event->op;
    if (thread->has_begun)
        thread_settle(timeline, thread);
}
