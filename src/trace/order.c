// Takes the cost of recording out of each thread's time, without undoing synchronisation. A
// thread's clock falls behind the raw time by the cost of each of its events. A thread that waited
// for another takes up that one's clock, and none ever passes an acquire before the clock of its
// release.
#include "trace/replay.h"

enum {
    MOST_OBJECTS = 1 << 20 // past that, all are forgotten
};

static uint64_t shifted(uint64_t raw, double shift) {
    return shift < (double)raw ? raw - (uint64_t)(int64_t)shift : 0;
}

static void set_clock(Timeline *timeline, Thread *thread, uint64_t clock) {
    thread->raw = timeline->raw;
    thread->clock = later(thread->clock, clock);
    timeline->clock = later(timeline->clock, thread->clock);
}

void order_advance(Timeline *timeline, Thread *thread) {
    set_clock(timeline, thread, shifted(timeline->raw, thread->shift));
}

void order_follow(Timeline *timeline, Thread *thread, double shift, uint64_t clock) {
    set_clock(timeline, thread, later(clock, shifted(timeline->raw, shift)));
    thread->shift = (double)(timeline->raw - thread->clock);
}

bool order_acquire(Timeline *timeline, Thread *thread, const Object *object) {
    bool has_waited = object->releaser && thread_is_at_rest(thread) && object->raw >= thread->raw;
    if (has_waited)
        order_follow(timeline, thread, (double)(object->raw - object->clock), object->clock);
    else if (object->clock > shifted(timeline->raw, thread->shift))
        order_follow(timeline, thread, thread->shift, object->clock);
    else
        order_advance(timeline, thread);
    return has_waited && object->releaser != thread->number;
}

void order_release(const Timeline *timeline, const Thread *thread, Object *object) {
    object->raw = timeline->raw;
    object->clock = later(object->clock, thread->clock);
    object->releaser = thread->number;
}

Object *order_find(Timeline *timeline, const Thread *thread, uint64_t address) {
    uint64_t key = address + (uint64_t)thread->process * UINT64_C(0xd1b54a32d192ed03);
    uint64_t number = map_get(&timeline->object_numbers, key);
    if (!number) {
        if (timeline->objects.count == MOST_OBJECTS)
            order_forget_objects(timeline);
        LIST_ADD(&timeline->objects, (Object){0});
        map_set(&timeline->object_numbers, key, number = timeline->objects.count);
    }
    return &timeline->objects.items[number - 1];
}

void order_forget_objects(Timeline *timeline) {
    LIST_EACH (object, &timeline->objects)
        LIST_FREE(&object->saved);
    LIST_FREE(&timeline->objects);
    map_free(&timeline->object_numbers);
}
