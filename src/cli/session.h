// What the commands that stay with a project share: its root, a loop that a signal ends, and a
// login at this terminal for the engine to use.
#pragma once

#include "cli/signals.h"
#include "project/remote/login.h"

typedef struct {
    bool needs_no_project; // set by the caller
    bool has_project;
    char *root; // which is the current folder
    uv_loop_t loop;
    StopSignals signals;
    Remote remote;
    Login login;
    bool is_over;
} Session;

// Fails, with nothing to close, if there is no project here.
bool session_open(Session *session, Failure *failure);
// Does nothing unless heddle.yaml names a host. Returns whether it logged in.
bool session_log_in(Session *session);
// Whether the engine waits for a login that only a terminal can give.
bool session_is_asked_to_log_in(const Session *session, const json_t *project);
// Runs the loop once. Returns false when the session is over.
bool session_turn(Session *session);
// Takes a Session.
void session_end(void *session);
// All else on the loop must have been closed.
void session_close(Session *session);
