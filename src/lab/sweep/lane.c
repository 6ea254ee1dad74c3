#include "lab/sweep/lane.h"

#include "base/path.h"
#include "base/strings.h"
#include "lab/keys.h"
#include "lab/task/task.h"
#include "project/remote/transfer.h"
#include "project/root.h"
#include "project/scratch.h"
#include "tools/json.h"

#include <math.h>
#include <string.h>

#define FORMAT(...) arena_format(&lane->sweep->arena, __VA_ARGS__)

const char *lane_quote(Lane *lane, const char *word) {
    return arguments_quote_word(word, &lane->sweep->arena);
}

bool lane_call(Lane *lane, const char *what, const char *script, const Text *input, Text *output) {
    Arguments command = {0};
    remote_add_script(
        &lane->remote, SSH_USE,
        FORMAT("CDPATH= cd -- %s || exit; %s", lane_quote(lane, lane->remote.folder), script),
        &command);
    bool fine = remote_call(&lane->remote, what, &command, input, output, &lane->failure);
    LIST_FREE(&command);
    return fine;
}

static Sent *find_sent(Lane *lane, const json_t *record) {
    LIST_EACH (sent, &lane->sent)
        if ((double)sent->task == json_get_number(record, "task"))
            return sent;
    return NULL;
}

// A build that fails does so in every task, and is told once.
static void tell_trouble(Lane *lane, const Sent *sent, const json_t *record) {
    Sweep *sweep = lane->sweep;
    Failure failure = {0};
    failure_from_json(&failure, json_object_get(record, "failure"), &sweep->arena);
    const char *variant = json_get_text(record, "variant");
    const char *where = failure.kind == FAILURE_BUILD ? lane->host->name : sent->title;
    const char *message = *variant ? FORMAT("'%s' (%s): %s", variant, where, failure.message)
                                   : FORMAT("%s: %s", where, failure.message);
    if (!json_object_get(sweep->told, message)) {
        json_object_set_new(sweep->told, message, json_true());
        free(failure.message);
        failure.message = string_copy(message);
        sweep->on_trouble(sweep->context, &failure);
    }
    failure_free(&failure);
}

static void follow(void *context, json_t *record) {
    Lane *lane = context;
    Sweep *sweep = lane->sweep;
    Sent *sent = find_sent(lane, record);
    if (!sent)
        return;
    char text[512];
    if (json_says(record, "event", "run"))
        snprintf(text, sizeof text, "%s: run %u", sent->title, ++sent->runs);
    else
        snprintf(text, sizeof text, "%s: %s", sent->title, json_get_text(record, "text"));
    if (json_says(record, "event", "run") || json_says(record, "event", "stage"))
        sweep->on_progress(sweep->context, text);
    if (json_says(record, "event", "trouble"))
        tell_trouble(lane, sent, record);
    if (!json_says(record, "event", "done"))
        return;
    sent->has_ended = true;
    sweep->on_news(
        sweep->context,
        FORMAT(
            "[%lld/%lld] %s: %u run%s",
            STORE_DO(sweep->store,
                     "SELECT count(*) FROM tasks WHERE sweep = ? AND state IN ('done', 'failed')",
                     "I", sweep->id),
            STORE_DO(sweep->store, "SELECT count(*) FROM tasks WHERE sweep = ?", "I", sweep->id),
            sent->title, sent->runs, plural(sent->runs)));
}

// A journal holds no control character but its line ends, so one can stand between them.
bool lane_collect(Lane *lane) {
    Text script = {0}, journals = {0};
    LIST_EACH (sent, &lane->sent)
        if (!sent->has_ended)
            text_print(&script, "printf '\\001'; tail -c +%zu %s/%zu.jsonl 2>/dev/null\n",
                       sent->taken + 1, lane_quote(lane, sent->batch), sent->slot);
    text_add(&script, "true\n");
    bool fine = lane_call(lane, "fetch results from", "sh", &script, &journals);
    const char *at = fine ? strchr(text_string(&journals), '\001') : NULL;
    LIST_EACH (sent, &lane->sent) {
        if (sent->has_ended || !at || !*at)
            continue;
        size_t length = strcspn(++at, "\001");
        sent->taken += store_take_journal(lane->sweep->store, at, length, follow, lane);
        at += length;
    }
    text_free(&script);
    text_free(&journals);
    return fine;
}

void lane_fail_task(Lane *lane, Sent *sent, const Failure *failure) {
    json_t *records =
        json_pack("[{ss sI so} {ss sI}]", "event", "trouble", "task", sent->task, "failure",
                  failure_to_json(failure), "event", "done", "task", sent->task);
    JSON_EACH (record, records)
        if (store_take_record(lane->sweep->store, record))
            follow(lane, record);
    json_decref(records);
    sent->has_ended = true;
}

static void add_sent(Lane *lane, const json_t *task, const char *batch, size_t slot) {
    unsigned workers = (unsigned)json_get_number(task, "workers");
    const char *title = FORMAT("%s on %s%s", json_get_text(task, "dataset"), lane->host->name,
                               workers ? FORMAT(", %u worker%s", workers, plural(workers)) : "");
    LIST_ADD(&lane->sent, (Sent){(json_int_t)json_get_number(task, "id"), FORMAT("%s", batch),
                                 title, .slot = slot});
}

static json_t *tasks_in_state(Lane *lane, const char *state) {
    return STORE_ROWS(lane->sweep->store,
                      "SELECT * FROM tasks WHERE sweep = ? AND host = ? AND state = ? ORDER BY id",
                      "Iss", lane->sweep->id, lane->host->name, state);
}

// Their journals have been taken in, and are removed only once that is safely recorded.
static void forget_sent(Lane *lane) {
    Store *store = lane->sweep->store;
    STORE_DO(
        store,
        "UPDATE tasks SET state = 'waiting' WHERE sweep = ? AND host = ? AND state = 'running'",
        "Is", lane->sweep->id, lane->host->name);
    const char *last = NULL;
    LIST_EACH (sent, &lane->sent) {
        if (!store->failure->kind && !(last && strcmp(last, sent->batch) == 0))
            lane_call(lane, "tidy up on",
                      FORMAT("rm -rf -- %s; true", lane_quote(lane, sent->batch)), NULL, NULL);
        last = sent->batch;
    }
    lane->sent.count = 0;
}

bool lane_open(Lane *lane) {
    lane->config = *lane->sweep->config;
    lane->config.remote = lane->host->remote;
    lane->login.remote = &lane->remote;
    if (!remote_open(&lane->remote, &lane->config, &lane->failure))
        return false;
    if (!login_wait(&lane->login, lane->sweep->loop)) {
        lane->failure = lane->login.failure;
        lane->login.failure = (Failure){0};
        return false;
    }
    json_t *tasks = tasks_in_state(lane, "running");
    JSON_EACH (task, tasks)
        add_sent(lane, task, json_get_text(task, "batch"), (size_t)json_get_number(task, "slot"));
    json_decref(tasks);
    if (!lane->sent.count || lane->host->slurm.is_used)
        return true;
    if (lane_collect(lane))
        forget_sent(lane);
    return !lane->failure.kind;
}

// The times that each variant has from an interrupted attempt, which the task goes on from.
static json_t *earlier_times(Lane *lane, const json_t *task, double *spent) {
    json_t *earlier = json_object();
    json_t *rows = store_rows(
        lane->sweep->store,
        "SELECT variant, seconds FROM results WHERE sweep = :sweep AND host = :host AND dataset = "
        ":dataset AND :workers IN (0, workers) AND state = 'ok' AND interval = 'total'",
        json_deep_copy(task));
    JSON_EACH (row, rows) {
        const char *variant = json_get_text(row, "variant");
        if (!json_object_get(earlier, variant))
            json_object_set_new(earlier, variant, json_array());
        json_array_append(json_object_get(earlier, variant), json_object_get(row, "seconds"));
        *spent += json_get_number(row, "seconds");
    }
    json_decref(rows);
    return earlier;
}

// After a failure, those that have no time yet are run beside the reference, from the start.
static json_t *order_for(Lane *lane, const json_t *task) {
    const json_t *request = lane->sweep->request;
    double spent = 0, budget = json_get_number(request, "budget") /
                               (double)(json_array_size(json_object_get(request, "datasets")) *
                                        json_array_size(json_object_get(request, "workers")));
    json_t *earlier = earlier_times(lane, task, &spent), *variants = json_array();
    json_int_t id = (json_int_t)json_get_number(task, "id");
    bool is_retry =
        json_object_size(earlier) &&
        !STORE_DO(lane->sweep->store,
                  "SELECT 1 FROM troubles WHERE task = ? AND variant IN ('', ?)", "Is", id,
                  json_get_text(request, "reference")) &&
        STORE_DO(lane->sweep->store, "SELECT 1 FROM troubles WHERE task = ?", "I", id) &&
        !json_is_null(json_object_get(task, "warnings"));
    JSON_EACH (name, json_object_get(request, "variants"))
        if (!is_retry || !name_index ||
            STORE_DO(lane->sweep->store, "SELECT 1 FROM troubles WHERE task = ? AND variant = ?",
                     "IO", id, name))
            json_array_append(variants, name);
    if (is_retry)
        json_object_clear(earlier);
    return json_pack("{sI sO sO so so sf}", "task", id, "dataset", json_object_get(task, "dataset"),
                     "workers", json_object_get(task, "workers"), "variants", variants, "earlier",
                     earlier, "budget", is_retry ? budget : fmax(0, budget - spent));
}

static const char *new_batch(Lane *lane) {
    const char *folder = lane->remote.is_here
                             ? arena_adopt(&lane->sweep->arena,
                                           root_private_folder(lane->config.root, &lane->failure))
                             : PRIVATE_FOLDER;
    return folder ? FORMAT("%s/lab/heddle-%s", folder, key_new().text) : NULL;
}

static bool send_plan(Lane *lane, const char *batch, json_t *tasks) {
    json_t *plan = json_copy(lane->sweep->plan), *orders = json_array();
    JSON_EACH (task, tasks)
        json_array_append_new(orders, order_for(lane, task));
    json_object_set_new(plan, "tasks", orders);
    Text text = {.bytes = json_dumps(plan, JSON_COMPACT)};
    text.length = strlen(text.bytes);
    const char *folder = lane_quote(lane, batch);
    bool fine =
        lane_call(lane, "send the plan to",
                  FORMAT("mkdir -p -- %s && cat >%s/plan.json", folder, folder), &text, NULL);
    free(text.bytes);
    json_decref(plan);
    return fine;
}

// The batch is recorded before anything starts, so that no job can be lost track of.
static bool send_tasks(Lane *lane, json_t *tasks) {
    Store *store = lane->sweep->store;
    const char *batch = new_batch(lane);
    lane->sweep->on_progress(lane->sweep->context,
                             FORMAT("sending the work to %s", lane->host->name));
    if (!batch || !remote_push(&lane->remote, &lane->config, &(Transfer){0}, &lane->failure) ||
        !send_plan(lane, batch, tasks))
        return false;
    double cores = 0;
    store_begin(store);
    JSON_EACH (task, tasks) {
        json_t *id = json_object_get(task, "id");
        STORE_DO(store, "DELETE FROM troubles WHERE task = ?", "O", id);
        STORE_DO(store,
                 "UPDATE tasks SET state = 'running', attempts = attempts + 1, warnings = NULL, "
                 "batch = ?, slot = ? WHERE id = ?",
                 "oIO", json_text(batch), (json_int_t)task_index, id);
        cores = fmax(cores, json_get_number(task, "workers"));
    }
    if (!store_commit(store))
        return false;
    if (lane->host->slurm.is_used &&
        !slurm_submit(lane, batch, json_array_size(tasks), (unsigned)cores)) {
        STORE_DO(store, "UPDATE tasks SET state = 'waiting' WHERE batch = ?", "o",
                 json_text(batch));
        return false;
    }
    JSON_EACH (task, tasks)
        add_sent(lane, task, batch, task_index);
    return true;
}

bool lane_submit(Lane *lane) {
    json_t *tasks = tasks_in_state(lane, "waiting");
    bool fine = !json_array_size(tasks) || send_tasks(lane, tasks);
    json_decref(tasks);
    return fine;
}

static void on_event(Errand *errand, json_t *record) {
    Lane *lane = errand->context;
    if (store_take_record(lane->sweep->store, record))
        follow(lane, record);
}

static Sent *first_unfinished(Lane *lane) {
    LIST_EACH (sent, &lane->sent)
        if (!sent->has_ended)
            return sent;
    return NULL;
}

// Without a connection, the task may have got further than we heard, so it stays to be taken up.
static bool run_next(Lane *lane) {
    Sent *next = first_unfinished(lane);
    if (next && lane->failure.kind == FAILURE_SYSTEM) {
        lane_fail_task(lane, next, &lane->failure);
        failure_free(&lane->failure);
        next = first_unfinished(lane);
    }
    if (!next || lane->failure.kind)
        return false;
    Arguments words = {0};
    ARGUMENTS_ADD(&words, TASK_COMMAND, next->batch, FORMAT("%zu", next->slot), "--tethered");
    uv_run(lane->sweep->loop, UV_RUN_NOWAIT);
    lane->errand = (Errand){&lane->remote, lane, on_event, .failure = &lane->failure};
    errand_start(&lane->errand, lane->sweep->loop, &lane->config, &words);
    LIST_FREE(&words);
    return true;
}

bool lane_advance(Lane *lane) {
    if (errand_is_out(&lane->errand))
        return true;
    bool uses_slurm = lane->host->slurm.is_used;
    if (uses_slurm ? !lane->failure.kind && slurm_poll(lane) && first_unfinished(lane)
                   : run_next(lane))
        return true;
    if (!lane->failure.kind)
        forget_sent(lane);
    return false;
}

void lane_stop(Lane *lane) {
    errand_cancel(&lane->errand);
    while (errand_is_out(&lane->errand))
        uv_run(lane->sweep->loop, UV_RUN_ONCE);
    failure_free(&lane->failure);
    if (lane->host->slurm.is_used)
        slurm_cancel(lane);
    if (lane->sent.count && !lane->failure.kind && lane_collect(lane))
        forget_sent(lane);
}

void lane_close(Lane *lane) {
    login_close(&lane->login);
    uv_run(lane->sweep->loop, UV_RUN_NOWAIT);
    remote_close(&lane->remote);
    failure_free(&lane->failure);
    failure_free(&lane->login.failure);
    LIST_FREE(&lane->sent);
}
