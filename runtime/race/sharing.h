// Finds false sharing, by comparing each sample (samples.h) with the parallel ones of its age.
//
// A transfer is an access that could take a cache line from another core, which is using other
// bytes of it. Two samples make transfers on a line if both dwell on it at the same time, or if
// both reach it from the same line, and so walk through memory side by side. The ends of two
// contiguous chunks do neither.
#pragma once

#include "race/footprint.h"
#include "race/intervals.h"

enum {
    LEAST_TRANSFERS = 500 // between two samples, for a report
};

// The stamp is that of the sample's first access.
void sharing_begin_sample(Stamp stamp);
// The running strand's sample has ended.
void sharing_compare(const Logged *log, uint32_t length, unsigned age);
void sharing_restamp(const Stamp *successors);
