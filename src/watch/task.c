#include "watch/task.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "tools/json.h"
#include "watch/outcome.h"
#include "watch/status.h"

#include <inttypes.h>
#include <string.h>

enum {
    VERSION = 1, // of the file
    CONSOLE_BYTES = 64 << 10,
};

static void show(const Task *task, const char *part, json_t *value) {
    char *key = string_format("%s/%s", part, task->name);
    board_set(task->board, key, value);
    free(key);
}

void task_show_console(Task *task) {
    if (task->has_unshown_output)
        show(task, "console", json_text(text_string(&task->console)));
    task->has_unshown_output = false;
}

// A file that is damaged, or of another version, is only a result that has to be found again.
static void load(Task *task) {
    json_t *kept = json_load_file(task->file, 0, NULL), *result = json_object_get(kept, "result");
    if (json_get_number(kept, "version") == VERSION && json_is_object(result)) {
        task->result = json_incref(result);
        task->digest = strtoull(json_get_text(kept, "digest"), NULL, 16);
        task->finished = json_get_number(kept, "finished");
        task->seconds = json_get_number(kept, "seconds");
        text_add(&task->console, json_get_text(kept, "console"));
        show(task, "result", json_incref(result));
    }
    json_decref(kept);
}

static void keep(const Task *task) {
    char *digest = string_format("%016" PRIx64, task->digest);
    json_t *kept = json_pack("{si ss sf sf so sO}", "version", VERSION, "digest", digest,
                             "finished", task->finished, "seconds", task->seconds, "console",
                             json_text(text_string(&task->console)), "result", task->result);
    char *text = json_dumps(kept, JSON_COMPACT);
    char *folder = path_parent(task->file);
    if (text && folder_make(folder, 0777))
        file_replace(task->file, text, strlen(text));
    free(folder);
    free(text);
    free(digest);
    json_decref(kept);
}

Task *task_new(Board *board, const char *name, const char *private_folder) {
    Task *task = memory_new(sizeof *task);
    *task = (Task){board, string_copy(name), .has_unshown_output = true};
    if (private_folder) {
        task->file = string_format("%s/results/%s.json", private_folder, name);
        load(task);
    }
    task_show_console(task);
    return task;
}

void task_free(Task *task) {
    show(task, "status", NULL);
    show(task, "result", NULL);
    show(task, "console", NULL);
    json_decref(task->result);
    text_free(&task->console);
    free(task->name);
    free(task->queue);
    free(task->file);
    free(task);
}

bool task_is_settled(const Task *task, uint64_t digest) {
    return task->result && !task->is_interim && task->digest == digest &&
           !outcome_failure(task->result);
}

void task_begin(Task *task) {
    task->state = TASK_BUILDING;
    task->started = status_now();
    text_free(&task->console);
    task->has_unshown_output = true;
    task_show_console(task);
}

static void take_result(Task *task, json_t *result, uint64_t digest, bool is_interim) {
    json_decref(task->result);
    task->result = result;
    task->digest = digest;
    task->is_interim = is_interim;
    task->finished = status_now();
    show(task, "result", json_incref(result));
}

void task_follow(Task *task, const json_t *event, uint64_t digest) {
    if (json_says(event, "event", "found"))
        take_result(task, json_incref(json_object_get(event, "result")), digest, true);
    if (json_says(event, "event", "queued")) {
        free(task->queue);
        task->queue = string_copy(json_get_text(event, "queue"));
        task->state = TASK_QUEUED;
    }
    if (json_says(event, "event", "building") && task->state == TASK_QUEUED)
        task->started = status_now();
    if (json_says(event, "event", "building"))
        task->state = TASK_BUILDING;
    if (json_says(event, "event", "running"))
        task->state = TASK_RUNNING;
    size_t before = task->console.length;
    json_get_bytes(event, json_says(event, "event", "built") ? "log" : "bytes", &task->console);
    for (size_t i = before; i < task->console.length; i++)
        if (!task->console.bytes[i])
            task->console.bytes[i] = '\xff'; // which is shown as a stray byte
    task->has_unshown_output |= task->console.length > before;
    text_keep_tail(&task->console, CONSOLE_BYTES);
}

void task_finish(Task *task, json_t *result, uint64_t digest) {
    take_result(task, result, digest, false);
    if (task->state == TASK_RUNNING &&
        (!outcome_failure(task->result) ||
         json_says(outcome_failure(task->result), "kind", "timeout")))
        task->seconds = task->finished - task->started;
    task->state = TASK_IDLE;
    task->is_asked_for = false;
    task_show_console(task);
    if (task->file)
        keep(task);
}

static void describe_work(const Task *task, json_t *status) {
    static const char *const states[] = {[TASK_WAITING] = "waiting",
                                         [TASK_QUEUED] = "queued",
                                         [TASK_BUILDING] = "building",
                                         [TASK_RUNNING] = "running"};
    json_object_set_new(status, "state", json_string(states[task->state]));
    if (task->state == TASK_QUEUED)
        json_object_set_new(status, "queue", json_text(task->queue));
    if (task->state >= TASK_BUILDING)
        json_object_set_new(status, "started", json_real(task->started));
    if (task->state >= TASK_BUILDING && task->seconds > 0)
        json_object_set_new(status, "estimate", json_real(task->seconds));
    if (task->state >= TASK_BUILDING && task->is_interim && task->finished >= task->started)
        json_object_set_new(status, "interim", json_true());
}

void task_show_status(const Task *task, uint64_t digest, bool is_held) {
    json_t *status = task->result ? outcome_describe(task->result, task->finished) : json_object();
    json_object_set_new(status, "state",
                        json_string(task->result ? json_get_text(status, "outcome") : "idle"));
    json_object_set_new(status, "stale", json_boolean(task->result && task->digest != digest));
    json_object_set_new(status, "when",
                        json_string(when_name(task->follows_saves ? task->when : WHEN_MANUAL)));
    if (task->state > TASK_WAITING || (task->state == TASK_WAITING && !is_held))
        describe_work(task, status);
    show(task, "status", status);
}
