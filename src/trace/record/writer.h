// Writes a trace round by round, within its bound on disk. As a flight recorder it drops the oldest
// rounds, and otherwise the newest.
#pragma once

#include "trace/record/plan.h"
#include "trace/timeline.h"

// A place where the file could begin.
typedef struct {
    uint64_t time, offset;
    Bytes opening; // blocks that open again what was open then
} Cut;

typedef struct {
    const Plan *plan;
    int file;
    uint64_t size;
    Bytes round;     // blocks that are yet to be written
    uint64_t events; // in them
    uint64_t unwritten;
    const char *stopped_for; // why no more events are written; or NULL

    // For a flight recorder.
    Timeline follower;
    Bytes facts;
    LIST(Cut) cuts;
} Writer;

// Returns false, with errno set, on failure.
bool writer_open(Writer *writer, const Plan *plan);
// Empties the list.
void writer_add_facts(Writer *writer, json_t *facts);
// Empties the run.
void writer_add_run(Writer *writer, Run *run);
void writer_end_round(Writer *writer, uint64_t time, uint64_t dropped);
// Takes the facts about the end.
void writer_close(Writer *writer, json_t *ending, uint64_t dropped);
