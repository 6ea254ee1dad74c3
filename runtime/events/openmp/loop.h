// Shares out the iterations of a worksharing loop. Each thread can tell its share alone, whatever
// the schedule, so it never depends on which came first.
#pragma once

#include "events/openmp/model.h"

// `distance` is how far the limit lies beyond the first value, in the direction of the step.
Range range_of(uint64_t first, uint64_t step, bool rises, uint64_t distance);

static inline uint64_t range_at(Range range, uint64_t index) {
    return range.first + index * range.step;
}

// One of `parts` blocks that differ in size by one at most.
Range range_block(Range range, uint64_t part, uint64_t parts);

void loop_begin(Range range, Schedule schedule, uint64_t chunk_size, bool is_ordered);
// Whether so many sections are dealt from thread 1 on, to stay apart from `masked` code.
bool sections_spare_first_thread(uint64_t count);
// Gives the thread's next chunk, or returns false.
bool loop_next(Range *chunk, uintptr_t pc);
bool loop_has_last_chunk(void);

void loop_begin_ordered(uintptr_t pc);
void loop_end_ordered(void);
