// The threads of a trace that are worth showing, by process, and what to call them. Left out are
// the recorder, and shells and their like that only start the program.
#pragma once

#include "trace/timeline.h"

typedef struct {
    const Thread *thread;
    const char *name, *program;
    uint64_t end; // or how far it has got
} Member;

typedef struct {
    Arena arena;
    LIST(Member) members;
    Map indices; // from a thread's number to 1 more than its place among the members
    unsigned programs;
    uint64_t start, end, compensated_end;
} Cast;

Cast cast_of(const Timeline *timeline);
// NULL if it is not among them.
const Member *cast_find(const Cast *cast, uint64_t thread);
// For any thread, or none.
const char *cast_name(const Cast *cast, const Timeline *timeline, uint64_t thread);
void cast_free(Cast *cast);

// The time that a thread has spent in a state, up to now.
uint64_t member_spent(const Member *member, State state);
// "lock in multiply", "sort/loop1"
const char *label_title(const Label *label, Arena *arena);
