// A sweep's work on one host.
#pragma once

#include "lab/sweep/sweep.h"
#include "project/remote/errand.h"
#include "project/remote/login.h"

// A task that has been sent.
typedef struct {
    json_int_t task;
    const char *batch, *title;
    size_t slot;
    size_t taken; // of its journal, in bytes
    unsigned runs, absences;
    bool has_ended;
} Sent;

struct Lane {
    Sweep *sweep;
    const LabHost *host;
    Config config; // the project's, with this host as its remote
    Remote remote;
    Login login;
    Failure failure;
    LIST(Sent) sent;
    Errand errand;
    uint64_t next_poll, pause; // in ms
};

// Logs in, and finds what an earlier process left there.
bool lane_open(Lane *lane);
// Sends the tasks that are waiting.
bool lane_submit(Lane *lane);
// Does what is due. Returns false once nothing is left.
bool lane_advance(Lane *lane);
// What is unfinished waits again.
void lane_stop(Lane *lane);
void lane_close(Lane *lane);

// For slurm.c.

// Runs a script in the project's folder there. `what` follows "cannot".
bool lane_call(Lane *lane, const char *what, const char *script, const Text *input, Text *output);
// Takes in what is new in the journals.
bool lane_collect(Lane *lane);
// Ends a task that gave no last record.
void lane_fail_task(Lane *lane, Sent *sent, const Failure *failure);
const char *lane_quote(Lane *lane, const char *word);

bool slurm_submit(Lane *lane, const char *batch, size_t count, unsigned cores);
bool slurm_poll(Lane *lane);
void slurm_cancel(Lane *lane);
