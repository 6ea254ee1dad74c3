// Why an analysis gave no complete answer.
#pragma once

#include "base/diagnostic.h"
#include "base/text.h"
#include "tools/tool.h"

#include <jansson.h>

typedef enum {
    FAILURE_NONE,
    FAILURE_USAGE,
    FAILURE_FILE,   // an input is missing or unreadable
    FAILURE_CONFIG, // heddle.yaml is wrong
    FAILURE_SYSTEM, // Heddle itself lacks room or processes
    FAILURE_BUILD,
    FAILURE_START,
    FAILURE_SIGNAL,
    FAILURE_EXIT,
    FAILURE_TIME,
    FAILURE_MEMORY,
    FAILURE_OUTPUT,
    FAILURE_CANCELLED,
    FAILURE_TOOL,   // the program finished, but its records give no answer
    FAILURE_REMOTE, // there is no connection to the other machine
} FailureKind;

// What every command but the compilers exits with.
typedef enum {
    STATUS_CLEAN = 0,
    STATUS_FOUND = 1,
    STATUS_USAGE = 2,
    STATUS_NOT_BUILT = 3,
    STATUS_RUN_FAILED = 4,
} Status;

// How a command ended.
typedef struct {
    FailureKind kind;
    int code; // the errno value, the signal or the exit status
    RunCost cost;
    bool left_running; // it succeeded, but before a process that it started
} Ending;

// Owns its message, hint and log. A zeroed failure is none.
typedef struct {
    FailureKind kind;
    char *message;
    char *hint;  // what to try; or NULL
    Place place; // where the program was, if that is known
    int code;    // the signal, or the exit status
    Text log;    // what the compiler said, or the end of the program's standard error
} Failure;

// Returns false, so that a caller can fail in one statement.
bool failure_set(Failure *failure, FailureKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// The same, for its hint.
bool failure_hint(Failure *failure, const char *format, ...) __attribute__((format(printf, 2, 3)));
Status failure_status(const Failure *failure);
// JSON's null if there is no failure.
json_t *failure_to_json(const Failure *failure);
// The place lives in `arena`.
void failure_from_json(Failure *failure, const json_t *object, Arena *arena);
void failure_free(Failure *failure);
