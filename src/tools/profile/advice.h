// What to do next.
#pragma once

#include "tools/profile/study.h"

typedef LIST(Advice) Proposals;

// Adds every change that would help at a site, however little. (proposals.c)
void proposals_add(Study *study, const ProfileSite *site, Proposals *proposals);
// The tasks that a spawn or a parallel loop made.
uint64_t site_tasks(const ProfileSite *site);
// Roughly what it cost to make them.
uint64_t site_overhead(const Study *study, const ProfileSite *site);
// The same, with that of the other spawns of its recursion.
uint64_t site_overhead_with_siblings(const Study *study, const ProfileSite *site);

// Replaces the study's advice. (advice.c)
void advice_choose(Study *study);
Strategy advice_strategy(const Advice *advice);
const char *strategy_name(Strategy strategy);
// Whether the gain allows for other paths, or is only a bound.
bool advice_is_exact(const Study *study, const Advice *advice);
// The loop, probably bound by memory, that may take the gain away; or NULL.
const ProfileSite *advice_memory_limit(const Study *study, const Advice *advice);

// "parallelize the loop in merge", and the sentences that say why and how. (reasons.c)
const char *advice_title(const Advice *advice, Arena *arena);
const char *advice_reason(Study *study, const Advice *advice, Arena *arena);
