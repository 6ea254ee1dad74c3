// What the span would be if some code took half as long, or no time. In a second run each point
// carries, for up to 16 such changes, how much shorter the longest way there would be. A join
// chooses for each change by itself, so another path is seen to take over.
//
// HEDDLE_ALTERNATIVES names the plan. Each of its lines adds some code to the change INDEX:
//
//     code INDEX LOW HIGH                   the executable's instructions and calls there
//     spawn|loop|parallel INDEX LINE NAME   such a construct, in a file of this name
//
// The answers are added to a file of the same name, with ".answers" and any rank after it:
//
//     whole WORK SPAN
//     saved INDEX IF_HALVED IF_GONE
#pragma once

#include "profile/account.h"
#include "profile/counted.h"

extern bool alternatives_are_on __attribute__((visibility("hidden")));

// Reads the plan, if there is one, when the executable is loaded.
void alternatives_start(const Module *executable);
// Writes the answers, when all tasks have ended.
void alternatives_finish(void);

// A bit for each change that the account is a part of.
uint32_t alternatives_of(const Account *account);
// These bracket an outermost invocation of an account that has such bits.
void alternatives_enter(uint32_t changes);
void alternatives_leave(uint32_t changes);
// These come after the current point is joined or replaced, and before.
void alternatives_begin_strand(void);
void alternatives_end_strand(void);
// Between two strands, the clock has been set to another thread's.
void alternatives_move_clock(uint64_t by);
// The savings of a point that follows two others.
uint32_t alternatives_join(uint64_t span, uint32_t savings, uint64_t other_span,
                           uint32_t other_savings);
