// One tool in the engine: its state, its console and its latest result, which it keeps on the board
// and in a file.
#pragma once

#include "project/config/config.h"
#include "watch/board.h"

typedef enum {
    TASK_IDLE,
    TASK_WAITING,
    TASK_QUEUED, // its process has started, and waits for the machine
    TASK_BUILDING,
    TASK_RUNNING,
} TaskState;

typedef struct {
    Board *board;
    char *name;
    char *file; // or NULL
    When when;
    bool follows_saves;
    bool is_asked_for; // by a face, and has not finished since
    TaskState state;
    char *queue; // what it was last queued for; or NULL
    double started;
    Text console;
    bool has_unshown_output;

    json_t *result;  // or NULL
    uint64_t digest; // of the files that it is about
    bool is_interim; // its run had not ended
    double finished;
    double seconds; // that a whole run takes, or 0
} Task;

// Takes up the result that an earlier engine left in `private_folder`, which may be NULL.
Task *task_new(Board *board, const char *name, const char *private_folder);
// Takes it off the board.
void task_free(Task *task);

// Whether its result is about these files, and would be the same again.
bool task_is_settled(const Task *task, uint64_t digest);
void task_begin(Task *task);
// Follows an event of project/events.h.
void task_follow(Task *task, const json_t *event, uint64_t digest);
// Takes over the result.
void task_finish(Task *task, json_t *result, uint64_t digest);

// `digest` is that of the files as they are now. One that is held does not show that it waits.
void task_show_status(const Task *task, uint64_t digest, bool is_held);
void task_show_console(Task *task);
