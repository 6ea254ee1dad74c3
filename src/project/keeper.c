// The keeper's process. As a subreaper it inherits every orphan below it, so when it has no child
// left, nothing that the command started is alive.
#include "project/keeper.h"

#include "base/file.h"
#include "project/descendants.h"
#include "project/failure.h"
#include "project/limits.h"
#include "project/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum {
    CHECK_MS = 50,
    RECHECK_MS = 10, // while things are being stopped
};

static const double grace_seconds = 1; // from SIGTERM to SIGKILL, for a tool to write its records
static const double linger_seconds = 0.2;  // for what ends with the command, such as a `tee`
static const double patience_seconds = 10; // for a process that SIGKILL cannot reach

typedef struct {
    pid_t command, feeder; // 0 once they have ended
    int signals;           // every signal is blocked, and arrives here
    Limits limits;
    double started;
    Ending ending; // the first thing that went wrong
} Keeper;

static double now(void) {
    return (double)uv_hrtime() * 1e-9;
}

static void note(Keeper *keeper, FailureKind kind, int code) {
    if (!keeper->ending.kind)
        keeper->ending = (Ending){.kind = kind, .code = code};
}

static _Noreturn void become_command(char **words, int input, int error_pipe) {
    // A group of its own, so that kill(0, ...) in the program misses the keeper.
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    dup2(input, STDIN_FILENO);
    execv(words[0], words + 1);
    int cause = errno;
    _exit(write(error_pipe, &cause, sizeof cause) < 0 ? 126 : 127);
}

// Returns 0 or an errno value.
static int start_command(Keeper *keeper, const char *spool, char **words) {
    int input = *spool ? replay_open(spool, &keeper->feeder) : STDIN_FILENO, errors[2];
    if (input < 0 || pipe2(errors, O_CLOEXEC) != 0)
        return errno;
    keeper->started = now();
    pid_t command = fork();
    if (command < 0)
        return errno;
    if (command == 0)
        become_command(words, input, errors[1]);
    keeper->command = command;
    close(errors[1]);
    int cause = 0;
    return read(errors[0], &cause, sizeof cause) == sizeof cause ? cause : 0;
}

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

// Returns whether any child is left.
static bool reap(Keeper *keeper) {
    int status;
    pid_t child;
    struct rusage usage;
    while ((child = wait4(-1, &status, WNOHANG | __WALL, &usage)) > 0) {
        int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        if (child == keeper->command) {
            keeper->command = 0;
            keeper->ending.cost =
                (RunCost){now() - keeper->started, seconds_in(usage.ru_utime),
                          seconds_in(usage.ru_stime), (double)usage.ru_maxrss * 1024};
            if (WIFSIGNALED(status))
                note(keeper, FAILURE_SIGNAL, WTERMSIG(status));
            else if (code)
                note(keeper, FAILURE_EXIT, code);
        } else if (child == keeper->feeder) {
            keeper->feeder = 0;
            // Whatever the program did next, it did on input that was cut short.
            if (code)
                keeper->ending = (Ending){.kind = FAILURE_SYSTEM, .code = code};
        }
    }
    return child == 0;
}

// Returns when a child changes or the time is up; or false, when told to stop.
static bool wait_for_news(Keeper *keeper, int control, int milliseconds) {
    struct pollfd sources[] = {{keeper->signals, POLLIN, 0}, {control, POLLIN, 0}};
    poll(sources, 2, milliseconds);
    struct signalfd_siginfo signal = {0};
    if (sources[0].revents && read(keeper->signals, &signal, sizeof signal) < 0)
        return false;
    reap(keeper);
    return !sources[1].revents && signal.ssi_signo != SIGTERM;
}

static void watch(Keeper *keeper) {
    double start = now();
    while (keeper->command && !keeper->ending.kind) {
        bool carry_on = wait_for_news(keeper, KEEPER_CONTROL, CHECK_MS);
        if (!keeper->command)
            return;
        if (!carry_on)
            note(keeper, FAILURE_CANCELLED, 0);
        else if (now() - start >= keeper->limits.seconds)
            note(keeper, FAILURE_TIME, 0);
        else if (descendants_memory(getpid()) > keeper->limits.memory)
            note(keeper, FAILURE_MEMORY, 0);
    }
}

static bool outlasts_command(Keeper *keeper) {
    for (double start = now(); reap(keeper); wait_for_news(keeper, -1, RECHECK_MS))
        if (now() - start >= linger_seconds)
            return true;
    return false;
}

static void ask_to_stop(Keeper *keeper) {
    descendants_signal(getpid(), SIGTERM);
    descendants_signal(getpid(), SIGCONT);
    for (double start = now(); reap(keeper) && now() - start < grace_seconds;)
        wait_for_news(keeper, -1, RECHECK_MS);
}

// A process may fork between the listing and the signal, so this goes on until none is left.
static void kill_all(Keeper *keeper) {
    for (double start = now(); reap(keeper) && now() - start < patience_seconds;) {
        if (keeper->command)
            kill(-keeper->command, SIGKILL);
        descendants_signal(getpid(), SIGKILL);
        wait_for_news(keeper, -1, RECHECK_MS);
    }
}

// Linux may share the processors out among sessions first, and the keeper has one of its own.
static void pass_priority_to_session(void) {
    int niceness = getpriority(PRIO_PROCESS, 0);
    char number[16];
    int length = snprintf(number, sizeof number, "%d", niceness);
    if (niceness > 0)
        file_write("/proc/self/autogroup", number, (size_t)length);
}

int keeper_main(int count, char **arguments) {
    Keeper keeper = {0};
    if (count < 3 || fcntl(KEEPER_CONTROL, F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(KEEPER_LEASE, F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(KEEPER_LOCK, F_SETFD, FD_CLOEXEC) != 0 ||
        read(KEEPER_CONTROL, &keeper.limits, sizeof keeper.limits) != sizeof keeper.limits)
        return 2;
    prctl(PR_SET_NAME, "heddle-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pass_priority_to_session();
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    keeper.signals = signalfd(-1, &all, SFD_CLOEXEC);

    int error = keeper.signals < 0 ? errno : start_command(&keeper, arguments[0], arguments + 1);
    if (error)
        note(&keeper, FAILURE_START, error);
    watch(&keeper);
    if (keeper.command)
        ask_to_stop(&keeper);
    else if (!keeper.ending.kind && !keeper.feeder)
        keeper.ending.left_running = outlasts_command(&keeper);
    kill_all(&keeper);
    return write(KEEPER_CONTROL, &keeper.ending, sizeof keeper.ending) < 0;
}
