// Builds and times several scripts for each nest on the user's own run, and keeps the fastest that
// is right.
#pragma once

#include "loops/auto.h"
#include "loops/unit.h"
#include "project/config/config.h"
#include "project/outputs.h"

typedef struct {
    const char *script; // NULL for the nest as it is written
    Change change;
    double seconds; // the least that the nest took in a run
    int runs;
    const char *fault; // why it is out; or NULL
} Candidate;

typedef struct {
    Nest *nest;
    LIST(Candidate) candidates; // the first is the nest as it is written
    size_t best;
} Contest;

typedef struct {
    // Set by the caller.
    const CFile *file;
    Arguments build, arguments; // the file's path is among the first
    const Config *config;       // if not NULL, its program is built and run instead
    int input;                  // a descriptor that each run reads alike; or -1
    OutputRules rules;
    Leaning leaning;
    Limits limits;
    double budget;                            // seconds
    void (*on_progress)(const char *message); // or NULL
    LIST(Contest) contests;

    size_t unsteady_lines, steady_lines; // of the original's output
    Arena arena;
} Tuning;

// With no candidate but the original.
Contest *tuning_add_nest(Tuning *tuning, Nest *nest);
// One that is the same as an earlier one, or is refused, is left out.
void contest_add(const Tuning *tuning, Contest *contest, const char *script);
// Adds what `auto` gives under each of several leanings.
void contest_fill(const Tuning *tuning, Contest *contest);
// Fails only if the original does.
bool tuning_run(Tuning *tuning, Failure *failure);
void tuning_free(Tuning *tuning);
