// Short-lived child processes, such as the compiler's passes. They stay in our process group, and
// have no limits. What they print is captured in memory files, not pipes, so any number can run
// alongside each other while the caller does something else. For one thread only.
#pragma once

#include "base/arguments.h"
#include "base/text.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    const char *input;   // a file for standard input; NULL: ours
    bool capture_output; // otherwise the child shares ours
    bool capture_errors;
} ProcessOptions;

// A zeroed process is one that was never started.
typedef struct {
    pid_t id; // 0 unless it has yet to be waited for
    int output_file, errors_file;

    // Set by process_wait.
    int status; // the exit status, or 128 plus the signal
    int signal; // the signal that ended it, or 0
    Text output, errors;
} Process;

// Looks for the program in PATH. Returns false, with errno set and `status` 127, if it cannot
// start.
bool process_start(Process *process, const Arguments *command, ProcessOptions options);
// Returns `status`. May be called again.
int process_wait(Process *process);
// Waits first, if nobody has.
void process_free(Process *process);

// From now on, a signal that ends this process is first passed to its children, and then `clean_up`
// (or NULL) is called, from the handler. Signals that we were told to ignore stay ignored.
void process_on_fatal_signal(void (*clean_up)(void));

// Each returns a path that the caller frees, or NULL.
char *process_find_program(const char *name);
char *process_find_program_where(const char *name, bool (*suits)(const char *path));
char *process_own_executable(void);
// The lib/heddle beside its bin.
char *process_own_library_folder(void);
// The program of that name beside our own, whether or not it is there.
char *process_own_sibling(const char *name);
