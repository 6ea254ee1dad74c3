#include "project/remote/usher.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOOK_MS = 20,
    GRACE_MS = 2000, // for a job that has started to end by itself, and tell what it found
    STATUS_NOT_STARTED = 127,
    STATUS_SIGNAL_BASE = 128,
};

// In a session of its own, since srun takes Ctrl-C for a question about the job's state.
static _Noreturn void become_srun(char **arguments) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execvp(arguments[0], arguments);
    fprintf(stderr, "cannot run %s: %s\n", arguments[0], strerror(errno));
    _exit(STATUS_NOT_STARTED);
}

static bool has_ended(pid_t child, int *status) {
    return waitpid(child, status, WNOHANG) != 0;
}

static bool input_is_cut(void) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLRDHUP}, 1, LOOK_MS) == 1;
}

// The errand's first heartbeat lies unread until then.
static bool job_has_started(void) {
    int unread = 0;
    return ioctl(STDIN_FILENO, FIONREAD, &unread) == 0 && !unread;
}

static int escort(pid_t srun) {
    int status = 0;
    while (!input_is_cut())
        if (has_ended(srun, &status))
            return status;
    for (int waited = 0; waited < GRACE_MS && job_has_started(); waited += LOOK_MS) {
        if (has_ended(srun, &status))
            return status;
        poll(NULL, 0, LOOK_MS);
    }
    kill(srun, SIGTERM);
    waitpid(srun, &status, 0);
    return status;
}

int usher_main(char **arguments) {
    pid_t srun = *arguments ? fork() : -1;
    if (srun < 0)
        return STATUS_NOT_STARTED;
    if (srun == 0)
        become_srun(arguments);
    signal(SIGINT, SIG_IGN);
    int status = escort(srun);
    return WIFSIGNALED(status) ? STATUS_SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}
