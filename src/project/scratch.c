// Makes the private folder, and is the janitor that removes it.
#include "project/scratch.h"

#include "base/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ATTEMPTS = 20,
};

bool scratch_can_hold_programs(const char *folder) {
    struct statvfs status;
    return statvfs(folder, &status) == 0 && !(status.f_flag & ST_NOEXEC);
}

// Returns its absolute path, or NULL with errno set.
static char *make_folder(const char *parent, const char *prefix) {
    char *pattern = string_format("%s/%s-XXXXXX", parent, prefix);
    char *path = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    free(pattern);
    return path;
}

// Another run's janitor may remove an empty .heddle between our two steps.
static char *make_folder_in(const char *home) {
    for (int i = 0; i < ATTEMPTS && (mkdir(home, 0777) == 0 || errno == EEXIST); i++) {
        char *path = make_folder(home, "run");
        if (path || errno != ENOENT)
            return path;
    }
    return NULL;
}

static void remove_folder(const char *path) {
    folder_remove(path);
    char *parent = string_format("%.*s", (int)(strrchr(path, '/') - path), path);
    if (strcmp(basename(parent), PRIVATE_FOLDER) == 0)
        rmdir(parent); // fails, rightly, if anything else is there
    free(parent);
}

// Every signal is blocked, and stays so.
static _Noreturn void be_janitor(const char *path, int lease) {
    setsid();
    prctl(PR_SET_NAME, "heddle-janitor");
    dup2(lease, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    for (char byte; read(STDIN_FILENO, &byte, 1) > 0;)
        continue;
    remove_folder(path);
    _exit(0);
}

static bool start_janitor(Scratch *scratch) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    scratch->janitor = fork();
    if (scratch->janitor == 0)
        be_janitor(scratch->path, ends[0]);
    close(ends[0]);
    scratch->lease = ends[1];
    if (scratch->janitor < 0)
        close(scratch->lease);
    return scratch->janitor > 0;
}

static bool set_up(Scratch *scratch, const char *home, Failure *failure) {
    const char *temporary = getenv("TMPDIR");
    if (!temporary || !*temporary)
        temporary = "/tmp";
    if (home || scratch_can_hold_programs("."))
        scratch->path = make_folder_in(home ? home : PRIVATE_FOLDER);
    if (!scratch->path)
        scratch->path = make_folder(temporary, "heddle");
    if (!scratch->path) {
        failure_set(failure, FAILURE_SYSTEM, "cannot make a folder to build in, here or in %s: %s",
                    temporary, strerror(errno));
        failure_hint(failure, "set TMPDIR to a folder that you can write in");
        return false;
    }
    if (start_janitor(scratch))
        return true;
    failure_set(failure, FAILURE_SYSTEM, "cannot start a process: %s", strerror(errno));
    remove_folder(scratch->path);
    free(scratch->path);
    scratch->path = NULL;
    return false;
}

bool scratch_create(Scratch *scratch, const char *home, Failure *failure) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool made = set_up(scratch, home, failure);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return made;
}

// gcc's -flto writes its temporary files' paths into a makefile, unquoted.
void scratch_offer(const Scratch *scratch, Arguments *environment, Arena *arena) {
    if (!strpbrk(scratch->path, " \t\n'\"`\\$#%&()*:;<=>?[]|"))
        LIST_ADD(environment, arena_format(arena, "TMPDIR=%s", scratch->path));
}

void scratch_remove(Scratch *scratch) {
    if (!scratch->path)
        return;
    close(scratch->lease);
    while (waitpid(scratch->janitor, NULL, 0) < 0 && errno == EINTR)
        continue;
    free(scratch->path);
    *scratch = (Scratch){0};
}
