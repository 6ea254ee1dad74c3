// A launcher kills every rank when one ends early, so they count each other's letters first. Files
// and sleep are reached by system calls, which no tool wraps.
#include "window/ending.h"

#include "window/format.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    NAP_NANOSECONDS = 10000000,
    // A rank that naps sends no messages, and the others' last passes may need some.
    MOST_NAPS = 100,
    // By then, a rank that has not opened its window is taken to make no passes.
    PATIENCE_SECONDS = 10,
};

typedef struct {
    unsigned opened, finished, went_on;
} Letters;

static char path[PATH_MAX];
static unsigned long ranks;
static atomic_bool has_gone_on;
static time_t finished_at;

void ending_start(void) {
    const char *records = getenv("HEDDLE_RECORDS");
    const char *size = getenv("OMPI_COMM_WORLD_SIZE") ?: getenv("PMI_SIZE");
    ranks = strtoul(size ?: getenv("SLURM_STEP_NUM_TASKS") ?: "1", NULL, 10);
    if (records)
        snprintf(path, sizeof path, "%s" WINDOW_SUFFIX, records);
}

void ending_note(char letter) {
    int saved = errno;
    long file =
        syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (file >= 0) {
        syscall(SYS_write, file, &letter, 1);
        syscall(SYS_close, file);
    }
    errno = saved;
}

static Letters read_letters(void) {
    Letters letters = {0};
    long file = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return letters;
    char text[256] = "";
    for (long length; (length = syscall(SYS_read, file, text, sizeof text)) > 0;) {
        for (long i = 0; i < length; i++) {
            letters.opened += text[i] == WINDOW_OPENED;
            letters.finished += text[i] == WINDOW_FINISHED;
            letters.went_on += text[i] == WINDOW_WENT_ON;
        }
    }
    syscall(SYS_close, file);
    return letters;
}

static time_t seconds_now(void) {
    struct timespec now = {0};
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return now.tv_sec;
}

// No exit handler runs: other threads are still at work, and what is not yet freed is no leak.
static void end_process(int status) {
    ending_note(WINDOW_CLOSED);
    syscall(SYS_exit_group, status);
}

// The file also has the letters of a script's earlier launches. A rank that has gone on may be
// waiting for this one's next message, so a failure then has the launcher end it.
static void end_if_all_have_finished(void) {
    Letters letters = read_letters();
    if (letters.finished % ranks == 0)
        end_process(letters.went_on ? EXIT_FAILURE : EXIT_SUCCESS);
    if (letters.finished >= letters.opened && seconds_now() - finished_at >= PATIENCE_SECONDS)
        end_process(EXIT_FAILURE);
}

void ending_begin(void) {
    int saved = errno;
    fflush(stdout);
    fflush(stderr);
    ending_note(WINDOW_FINISHED);
    if (ranks <= 1)
        end_process(EXIT_SUCCESS);
    finished_at = seconds_now();
    for (int naps = 0; naps < MOST_NAPS; naps++) {
        end_if_all_have_finished();
        syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    }
    ending_note(WINDOW_WENT_ON);
    has_gone_on = true;
    errno = saved;
    ending_try_again();
}

void ending_try_again(void) {
    int saved = errno;
    if (has_gone_on)
        end_if_all_have_finished();
    errno = saved;
}
