// The course of an analysis as messages, for one that runs in another process or on another
// machine. Each has an "event": perhaps "queued", with a few words on the "queue"; "building", with
// the time "at" which it had yet to read a file; "built", with the "log"; "running", with its
// "purpose"; "found", with the "result" so far; "output", with "bytes" and whether they are
// "errors"; and last "done", with the "trials".
#pragma once

#include "project/analysis.h"

// `queue` follows "queued", as in "in Slurm".
json_t *event_from_queue(const char *queue);
// NULL for STAGE_DONE.
json_t *event_from_stage(const Analysis *analysis, Stage stage, const Trial *trial);
json_t *event_from_output(Stream stream, const char *bytes, size_t length);
// `refusal` is why the analysis never started, or no failure.
json_t *event_from_end(const Analysis *analysis, const Failure *refusal);

// Makes it as if the analysis, which has the same tools and was never started, had got there
// itself.
void event_apply(const json_t *event, Analysis *analysis, Failure *refusal);
