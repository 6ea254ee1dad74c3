// The messages for a build or a run that failed.
#include "project/explain.h"

#include <regex.h>
#include <signal.h>
#include <string.h>

static const struct {
    int signal;
    const char *cause;
} crashes[] = {
    {SIGSEGV, "an invalid memory access or a stack overflow"},
    {SIGBUS, "an access to memory that is misaligned or not there"},
    {SIGFPE, "an arithmetic error, such as dividing an integer by zero"},
    {SIGABRT, "a failed assertion or a call to abort"},
    {SIGILL, "a trap or an instruction that this processor lacks"},
    {SIGTRAP, "a trap or a breakpoint"},
};

// dash gives the signal's description alone, and bash puts the line and the process before it.
static bool tells_of_signal(const char *errors, int signal) {
    char *pattern = string_format("^%s( \\(core dumped\\))?$|: line [0-9]+: +[0-9]+ %s",
                                  sigdescr_np(signal), sigdescr_np(signal));
    regex_t compiled;
    bool found = false;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) == 0) {
        found = regexec(&compiled, errors, 0, NULL, 0) == 0;
        regfree(&compiled);
    }
    free(pattern);
    return found;
}

int explain_find_crash(const char *errors) {
    for (size_t i = 0; *errors && i < COUNT_OF(crashes); i++)
        if (tells_of_signal(errors, crashes[i].signal))
            return crashes[i].signal;
    return 0;
}

static void explain_signal(const char *subject, int signal, Failure *failure) {
    const char *name = sigabbrev_np(signal);
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        if (crashes[i].signal == signal) {
            failure_set(failure, FAILURE_SIGNAL, "%s crashed with SIG%s: %s", subject, name,
                        crashes[i].cause);
            return;
        }
    }
    if (name)
        failure_set(failure, FAILURE_SIGNAL, "%s was ended by SIG%s", subject, name);
    else
        failure_set(failure, FAILURE_SIGNAL, "%s was ended by signal %d", subject, signal);
}

static void explain_size(const char *subject, FailureKind kind, uint64_t limit, Failure *failure) {
    char *size = limits_format_size(limit);
    if (kind == FAILURE_MEMORY)
        failure_set(failure, kind, "%s was stopped for using more than %s of memory", subject,
                    size);
    else
        failure_set(failure, kind, "%s was stopped for printing more than %s", subject, size);
    free(size);
}

static void explain(const char *subject, Ending end, const Limits *limits, Failure *failure) {
    failure->code = end.code;
    switch (end.kind) {
    case FAILURE_SYSTEM:
        failure_set(failure, end.kind, "cannot keep standard input for the next run: %s",
                    strerror(end.code));
        break;
    case FAILURE_START:
        failure_set(failure, end.kind, "%s could not start: %s", subject, strerror(end.code));
        break;
    case FAILURE_SIGNAL:
        explain_signal(subject, end.code, failure);
        break;
    case FAILURE_EXIT:
        failure_set(failure, end.kind, "%s exited with status %d", subject, end.code);
        break;
    case FAILURE_TIME:
        failure_set(failure, end.kind, "%s was stopped at its time limit of %g second%s", subject,
                    limits->seconds, limits->seconds == 1 ? "" : "s");
        break;
    case FAILURE_MEMORY:
        explain_size(subject, end.kind, limits->memory, failure);
        break;
    case FAILURE_OUTPUT:
        explain_size(subject, end.kind, limits->output, failure);
        break;
    case FAILURE_CANCELLED:
        failure_set(failure, end.kind, "%s was interrupted", subject);
        break;
    default:
        break;
    }
}

void explain_build(Ending end, const Limits *limits, Failure *failure) {
    if (end.kind == FAILURE_EXIT) {
        failure_set(failure, FAILURE_BUILD, "the program did not build");
        return;
    }
    explain("the build", end, limits, failure);
    if (end.kind && end.kind != FAILURE_CANCELLED)
        failure->kind = FAILURE_BUILD;
}

void explain_run(const char *subject, Ending end, const Limits *limits, bool in_project,
                 Failure *failure) {
    explain(subject, end, limits, failure);
    const char *name = end.kind == FAILURE_TIME     ? "timeout"
                       : end.kind == FAILURE_MEMORY ? "max-memory"
                       : end.kind == FAILURE_OUTPUT ? "max-output"
                                                    : NULL;
    if (name)
        failure_hint(failure,
                     in_project
                         ? "try a smaller input, or raise the limit with '%s: %s' in heddle.yaml"
                         : "try a smaller input, or raise the limit with --%s %s",
                     name, end.kind == FAILURE_TIME ? "SECONDS" : "SIZE");
}
