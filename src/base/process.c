#include "base/process.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STATUS_NOT_STARTED = 127,
    STATUS_SIGNAL_BASE = 128,
};

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};

// The handler reads these, so they change only while the fatal signals are blocked.
static LIST(pid_t) children;
static void (*clean_up_on_signal)(void);

static sigset_t fatal_signal_set(void) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaddset(&set, fatal_signals[i]);
    return set;
}

// Returns the mask to restore.
static sigset_t block_fatal_signals(void) {
    sigset_t fatal = fatal_signal_set(), before;
    sigprocmask(SIG_BLOCK, &fatal, &before);
    return before;
}

static void end_by_signal(int number) {
    LIST_EACH (child, &children)
        kill(*child, number);
    LIST_EACH (child, &children)
        waitpid(*child, NULL, 0);
    if (clean_up_on_signal)
        clean_up_on_signal();
    signal(number, SIG_DFL);
    raise(number);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
}

void process_on_fatal_signal(void (*clean_up)(void)) {
    clean_up_on_signal = clean_up;
    struct sigaction action = {.sa_handler = end_by_signal, .sa_mask = fatal_signal_set()};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        struct sigaction before;
        if (sigaction(fatal_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal_signals[i], &action, NULL);
    }
}

// Returns 0 or an errno value, as the posix_spawn functions do.
static int capture(posix_spawn_file_actions_t *actions, int stream, int *file) {
    *file = memfd_create("captured", MFD_CLOEXEC);
    if (*file < 0)
        return errno;
    // The child's own children share the file, and may write at the same time.
    fcntl(*file, F_SETFL, O_APPEND);
    return posix_spawn_file_actions_adddup2(actions, *file, stream);
}

static int redirect(posix_spawn_file_actions_t *actions, Process *process, ProcessOptions options) {
    int error = 0;
    if (options.input)
        error = posix_spawn_file_actions_addopen(actions, STDIN_FILENO, options.input, O_RDONLY, 0);
    if (!error && options.capture_output)
        error = capture(actions, STDOUT_FILENO, &process->output_file);
    if (!error && options.capture_errors)
        error = capture(actions, STDERR_FILENO, &process->errors_file);
    return error;
}

static int spawn(pid_t *id, const Arguments *command, const posix_spawn_file_actions_t *actions) {
    char **words = memory_new((command->count + 1) * sizeof *words);
    memcpy(words, command->items, command->count * sizeof *words);

    sigset_t mask = block_fatal_signals();
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawnp(id, words[0], actions, &attributes, words, environ);
    if (!error)
        LIST_ADD(&children, *id);
    sigprocmask(SIG_SETMASK, &mask, NULL);

    posix_spawnattr_destroy(&attributes);
    free(words);
    return error;
}

static void collect(int file, Text *text) {
    if (file < 0)
        return;
    char block[65536];
    for (ssize_t length; (length = pread(file, block, sizeof block, (off_t)text->length)) > 0;)
        text_add_bytes(text, block, (size_t)length);
    close(file);
}

static void collect_streams(Process *process) {
    collect(process->output_file, &process->output);
    collect(process->errors_file, &process->errors);
    process->output_file = process->errors_file = -1;
}

bool process_start(Process *process, const Arguments *command, ProcessOptions options) {
    *process = (Process){.output_file = -1, .errors_file = -1};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = command->count ? redirect(&actions, process, options) : ENOENT;
    if (!error)
        error = spawn(&process->id, command, &actions);
    posix_spawn_file_actions_destroy(&actions);
    if (!error)
        return true;
    collect_streams(process);
    process->id = 0;
    process->status = STATUS_NOT_STARTED;
    errno = error;
    return false;
}

static void forget_child(pid_t id) {
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i] == id)
            children.items[i] = children.items[--children.count];
    if (!children.count)
        LIST_FREE(&children);
}

// The child is reaped only as it is forgotten, so that the handler never signals a reused id.
static siginfo_t await_child(pid_t id) {
    siginfo_t end = {.si_code = CLD_EXITED};
    while (waitid(P_PID, (id_t)id, &end, WEXITED | WNOWAIT) < 0) {
        if (errno != EINTR) {
            end.si_code = CLD_EXITED;
            end.si_status = STATUS_NOT_STARTED;
            break;
        }
    }
    sigset_t mask = block_fatal_signals();
    waitpid(id, NULL, 0);
    forget_child(id);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return end;
}

int process_wait(Process *process) {
    if (!process->id)
        return process->status;
    siginfo_t end = await_child(process->id);
    process->id = 0;
    process->signal = end.si_code == CLD_EXITED ? 0 : end.si_status;
    process->status = process->signal ? STATUS_SIGNAL_BASE + process->signal : end.si_status;
    collect_streams(process);
    return process->status;
}

void process_free(Process *process) {
    process_wait(process);
    text_free(&process->output);
    text_free(&process->errors);
}

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *process_find_program_where(const char *name, bool (*suits)(const char *path)) {
    if (strchr(name, '/'))
        return is_program(name) && suits(name) ? string_copy(name) : NULL;
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/bin:/usr/bin";; at++) {
        int length = (int)strcspn(at, ":");
        char *path = string_format("%.*s/%s", length ? length : 1, length ? at : ".", name);
        if (is_program(path) && suits(path))
            return path;
        free(path);
        at += length;
        if (!*at)
            return NULL;
    }
}

char *process_find_program(const char *name) {
    return process_find_program_where(name, is_program);
}

char *process_own_executable(void) {
    return realpath("/proc/self/exe", NULL);
}

char *process_own_library_folder(void) {
    char *executable = process_own_executable();
    char *folder = executable ? path_join(executable, "../../lib/heddle") : NULL;
    free(executable);
    return folder;
}

char *process_own_sibling(const char *name) {
    char *own = process_own_executable();
    char *sibling =
        own ? string_format("%.*s%s", (int)(strrchr(own, '/') + 1 - own), own, name) : NULL;
    free(own);
    return sibling;
}
