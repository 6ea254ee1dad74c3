// Another machine, reached through the user's own ssh. One login is shared by all that follow it,
// through ssh's control socket, and those never prompt.
#pragma once

#include "project/config/config.h"

enum {
    SSH_FAILED = 255 // ssh's status for a failure of its own
};

// It keeps nothing of the config's.
typedef struct {
    Arena arena;
    const char *host, *folder, *heddle;
    const char *withdrawn; // after a push: for TREE_WITHDRAWN_VARIABLE
    Place host_place, folder_place;
    Arguments ssh; // the command and its options
    bool is_open;
    bool is_here;   // the config names no host, so scripts run here, in the project itself
    bool is_shared; // the user's own settings share connections
} Remote;

// Close it whatever this returns.
bool remote_open(Remote *remote, const Config *config, Failure *failure);
void remote_close(Remote *remote);

typedef enum {
    SSH_USE,    // the login, if there is one
    SSH_LOG_IN, // without a prompt
    SSH_LOG_IN_ASKING,
} SshRole;

// Adds ssh and its options, without the host.
void remote_add_ssh(const Remote *remote, SshRole role, Arguments *command);
// Adds all that runs a script for sh there. The script is one line.
void remote_add_script(Remote *remote, SshRole role, const char *script, Arguments *command);
// Runs a command here that reaches the host, and waits for it. `what` follows "cannot".
bool remote_call(Remote *remote, const char *what, const Arguments *command, const Text *input,
                 Text *output, Failure *failure);
// Puts ssh's complaint into words. Returns false.
bool remote_explain_ssh(const Remote *remote, const char *errors, Failure *failure);
// Whether ssh failed for want of an answer from the user.
bool remote_needs_prompt(const char *errors);
