// Loops that probably wait for memory, so that more cores help them less than work and span say.
#pragma once

#include "tools/profile/study.h"

// Sets `footprint` in the insight of each such loop.
void bandwidth_find(Study *study);
// Of a loop that has a footprint.
double bandwidth_bytes_per_instruction(const Study *study, const ProfileSite *loop);
// The largest such loop, if the site is within it or they are much of the site's work; or NULL.
// With no site, the same for the whole program.
const ProfileSite *bandwidth_limit(const Study *study, const ProfileSite *site);
// The figures that show it, as a sentence.
const char *bandwidth_evidence(const Study *study, const ProfileSite *loop, Arena *arena);
