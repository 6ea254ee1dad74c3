// An analysis that the Heddle on another machine carries out, in the same folder of its copy.
// Results name files from that folder, so their paths hold here too.
#pragma once

#include "project/peer.h"
#include "project/remote/remote.h"

typedef struct Errand Errand;

struct Errand {
    // Set by the caller.
    Remote *remote;
    void *context;
    void (*on_event)(Errand *errand, json_t *event); // as in project/events.h
    Failure *failure;                                // gets why no "done" came
    const char *srun; // its options for the shell, if this is to be a job of Slurm's; or NULL

    // Private.
    Peer *peer;
    uv_timer_t heartbeat;
    bool is_done, is_cancelled;
};

// `words` are those after `heddle`. The loop must run while the errand is out.
void errand_start(Errand *errand, uv_loop_t *loop, const Config *config, const Arguments *words);
bool errand_is_out(const Errand *errand);
// Ends every process there.
void errand_cancel(Errand *errand);
// Moves a file from there, given from the remote folder, to a path here.
bool errand_fetch(Errand *errand, const char *there, const char *here);

// The path of this version of Heddle there, which the caller frees; or NULL.
char *errand_find_heddle(Remote *remote, Failure *failure);
// Logs in by itself, and sees that the host has rsync and this version of Heddle.
bool errand_check_installation(Remote *remote, Failure *failure);
