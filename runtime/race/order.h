// Answers one question: how does an earlier access stand to the running strand?
//
// Strands run one at a time, so accesses can be stamped from one counter. What a strand knows is
// then a set of stamps, kept as its complement: the sorted intervals that do not precede it. A
// task's end adds an interval, as does the time for which a thread was suspended. A join drops
// some, and an acquire intersects them with the releaser's.
#pragma once

#include "race/intervals.h"
#include "race/locks.h"

// Flags. With none of the last two, the shadow must keep both accesses.
typedef enum {
    ORDER_PARALLEL = 1,   // the two can overlap
    ORDER_COVERS = 2,     // any later strand that can overlap this one can overlap the earlier
    ORDER_SUPERSEDED = 4, // any later strand that can overlap the earlier can overlap this one
} Relation;

#define NO_ITERATION UINT64_MAX

// A task that no region waits for has one to itself.
struct Region {
    Stamp start;
    // Of its running task. The stamps are 0 if there is no such task, or no inlet.
    Stamp task_start, inlet_start;
    uint32_t owner_depth;
    const Site *site;
    Knowledge parent;  // the owner's set, once the running task has learnt of something older
    Knowledge learned; // by the tasks that have ended

    // The listener's.
    const struct Frame *spawn_frame;
    uint64_t iteration; // of the running task, or NO_ITERATION
    // While a batch is checked: the access to `origin` is of `iteration`, and the next is a
    // `stride` further on. Otherwise that is 0.
    uintptr_t origin;
    intptr_t stride;
    uintptr_t private_top;
    // Of a cilk_for: how many iterations make a share (samples.h), and how many precede the next.
    uint64_t share_size, next_share;
    Locks parent_locks;
    bool is_loop;
};

// Of one thread, but for `next`.
typedef struct {
    Stamp next;
    Stamp settled; // every stamp from here on precedes the running strand
    Stamp oldest;  // as does every stamp below this
    // The `cover_count` stamps from this on are parallel with the running strand, and cover it.
    Stamp cover_start, cover_count;
    Intervals unordered;
    Region *regions; // by depth
    uint32_t region_count, region_limit;
    uint32_t task_depth; // how many regions are open around the running task
    bool in_inlet;
} Order;

// The running thread's.
extern PRIVATE Order order;

INLINE uint32_t order_depth(const Region *region) {
    return (uint32_t)(region - order.regions);
}

Region *order_begin_region(void);
void order_fork(Region *region, const Site *site);
void order_begin_inlet(Region *region);
void order_end_fork(Region *region);
void order_join(Region *region);
// Ends the region and its one task, which stays unordered.
void order_abandon(Region *region);

// Adds all that precedes the running strand. The caller must begin a new strand.
void order_release(Knowledge *knowledge);
// Returns whether the running strand learnt anything.
bool order_acquire(Knowledge knowledge);

void order_suspend(Order *kept);
void order_resume(const Order *kept);

// Returns NULL if the stamp precedes the running strand.
INLINE const Interval *order_find(Stamp stamp) {
    const Interval *interval = order.unordered.items;
    uint32_t count = order.unordered.count;
    if (stamp >= order.settled || stamp < interval->start)
        return NULL;
    if (stamp >= interval[count - 1].start)
        return &interval[count - 1];
    for (; count > 1; count -= count / 2)
        interval = interval[count / 2].start <= stamp ? &interval[count / 2] : interval;
    return stamp < interval->end ? interval : NULL;
}

// `interval` is order_find's answer for the stamp.
Relation order_relation(Stamp stamp, const Interval *interval);
