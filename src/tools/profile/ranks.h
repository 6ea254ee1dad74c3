// The ranks of an MPI run. Each has a study, and that of the one which limits the run holds them
// all.
#pragma once

#include "tools/profile/study.h"

// Makes the slowest the holder of the others, and returns it. It takes over the list.
Study *ranks_join(Studies ranks);

// Of the whole run, which lasts as long as its slowest rank.
Speedup ranks_speedup(const Study *study, unsigned cores);

// One piece of advice, however many ranks have it.
typedef struct {
    Study *study; // the limiting rank's if that has it, and otherwise that which gains most
    const Advice *advice;
    double run_gain; // with the change made in every rank
} MergedAdvice;

typedef LIST(MergedAdvice) AllAdvice;

// The limiting rank's comes first. It serves for a run without ranks too. The caller frees it.
AllAdvice ranks_merge_advice(Study *study);
// The same advice in another rank, or NULL.
const Advice *ranks_find_advice(const Study *rank, const Advice *advice);
