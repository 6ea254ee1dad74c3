// Parallelism against time: how many threads are at work. It is kept as its steps up and down, with
// running totals now and then, so that any range is summed from its two ends.
#pragma once

#include "trace/bytes.h"

typedef struct {
    uint64_t time, area; // the area is that under the curve so far
    size_t offset;       // of the next step
    uint32_t level;
} Point;

typedef struct {
    Point point;
    size_t first_total; // in `totals`; they run to those of the next
} Milestone;

typedef LIST(uint64_t) Totals;

// Zeroed, it is empty.
typedef struct {
    Bytes steps;
    Point end;
    Totals spent, totals; // the time at each level: now, and at each milestone
    LIST(Milestone) milestones;
    size_t since_milestone;
} Levels;

// Steps come in order of time.
void levels_step(Levels *levels, uint64_t time, bool is_up);
void levels_free(Levels *levels);

// The mean level in each of `count` equal parts of a range.
void levels_sample(const Levels *levels, uint64_t from, uint64_t to, size_t count, double *means);
// The time at each level from 0 within a range. The caller frees the list.
Totals levels_histogram(const Levels *levels, uint64_t from, uint64_t to);
