#include "watch/worker.h"

#include "project/result_json.h"
#include "tools/json.h"
#include "watch/status.h"

enum {
    LAST_USUAL_STATUS = 4,
};

static void on_event(void *context, json_t *event) {
    Worker *worker = context;
    if (!worker->task)
        return;
    if (json_says(event, "event", "done") && !worker->end)
        worker->end = json_incref(event);
    worker->has_run |= json_says(event, "event", "running");
    task_follow(worker->task, event, worker->digest);
    // It may have left the queue, and copied the files, just before they changed.
    if (json_says(event, "event", "building") && json_get_number(event, "at") < worker->spared_at)
        worker_dismiss(worker);
    worker->on_news(worker);
}

static json_t *result_of(const Worker *worker, int status, const char *errors) {
    json_t *refusal = json_object_get(worker->end, "refusal");
    json_t *result =
        json_object_get(json_array_get(json_object_get(worker->end, "trials"), 0), "result");
    if (result && status <= LAST_USUAL_STATUS && !json_is_object(refusal))
        return json_incref(result);
    Arena arena = {0};
    Failure failure = {0};
    failure_from_json(&failure, refusal, &arena);
    if (!failure.kind) {
        failure_set(&failure, FAILURE_SYSTEM,
                    "Heddle's own process for this run ended with status %d", status);
        text_add(&failure.log, errors);
    }
    result = result_to_json(&(Trial){0}, &failure);
    failure_free(&failure);
    arena_free(&arena);
    return result;
}

static void on_end(void *context, int status, const char *errors) {
    Worker *worker = context;
    json_t *result = result_of(worker, status, errors);
    json_decref(worker->end);
    worker->end = NULL;
    worker->peer = NULL;
    worker->on_end(worker, result);
}

void worker_start(Worker *worker, uv_loop_t *loop, Task *task, uint64_t digest,
                  const char *option) {
    PeerOptions options = {.is_heddle = true,
                           .is_background = true,
                           .context = worker,
                           .on_message = on_event,
                           .on_end = on_end};
    ARGUMENTS_ADD(&options.command, "heddle", "check", "--tool", task->name, "--events",
                  "--background", "--verbose");
    if (option)
        LIST_ADD(&options.command, option);
    task_begin(task);
    worker->task = task;
    worker->digest = digest;
    worker->has_run = false;
    worker->spared_at = 0;
    worker->peer = peer_start(loop, &options);
    LIST_FREE(&options.command);
}

bool worker_take_files(Worker *worker, uint64_t digest) {
    if (!worker->peer || !worker->task || worker->task->state != TASK_QUEUED)
        return false;
    worker->digest = digest;
    worker->spared_at = status_now();
    return true;
}

void worker_dismiss(Worker *worker) {
    if (worker->task)
        worker->task->state = TASK_WAITING;
    worker->task = NULL;
    if (worker->peer)
        peer_dismiss(worker->peer);
}
