#include "base/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "lab/keys.h"
#include "lab/sweep/lane.h"
#include "tools/json.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    TICK_MS = 250,
    MOST_TASKS = 1000, // on one host, which is Slurm's usual limit for an array
};

#define FORMAT(...) arena_format(&sweep->arena, __VA_ARGS__)

bool sweep_is_held(const Store *store, const char *key) {
    char *path = string_format("%s.%s.lock", store->path, key);
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    bool is_held = lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (lock >= 0)
        close(lock);
    free(path);
    return is_held;
}

// Where files cannot be locked, it goes on without.
static bool hold(Sweep *sweep, const char *key) {
    const char *path = FORMAT("%s.%s.lock", sweep->store->path, key);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    // One who only asks whether it is held has it for a moment.
    for (int tries = 1; lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         tries++) {
        if (tries == 5) {
            close(lock);
            return false;
        }
        uv_sleep(10);
    }
    sweep->lock = lock;
    sweep->lock_path = lock >= 0 ? path : NULL;
    return true;
}

void sweeps_recover(Store *store) {
    json_t *tasks =
        STORE_ROWS(store,
                   "SELECT key, batch || '/' || slot || '.jsonl' AS journal FROM tasks JOIN "
                   "sweeps ON sweep = sweeps.id WHERE tasks.state = 'running' AND batch LIKE '/%'",
                   "");
    JSON_EACH (task, tasks) {
        Text journal = {0};
        if (!sweep_is_held(store, json_get_text(task, "key")) &&
            file_read(json_get_text(task, "journal"), &journal))
            store_take_journal(store, text_string(&journal), journal.length, NULL, NULL);
        text_free(&journal);
    }
    json_decref(tasks);
}

static const char *digest_of(Sweep *sweep) {
    Text settings = {0};
    file_read(sweep->config->path, &settings);
    char *plan = json_dumps(sweep->plan, JSON_COMPACT | JSON_SORT_KEYS);
    uint64_t hash = hash_string(hash_string(HASH_START, plan), text_string(&settings));
    free(plan);
    text_free(&settings);
    return FORMAT("%016" PRIx64, hash);
}

static bool create(Sweep *sweep, const char *digest) {
    Store *store = sweep->store;
    json_t *request = sweep->request, *datasets = json_object_get(request, "datasets"),
           *workers = json_object_get(request, "workers");
    if (json_array_size(datasets) * json_array_size(workers) > MOST_TASKS)
        return failure_set(sweep->failure, FAILURE_USAGE,
                           "a sweep may have %d pairs of a dataset and a number of workers",
                           MOST_TASKS);
    Key key = key_new();
    hold(sweep, key.text);
    store_begin(store);
    sweep->id = STORE_DO(
        store, "INSERT INTO sweeps VALUES (NULL, ?, ?, 'running', NULL, ?, ?, ?) RETURNING id",
        "sIsOO", key.text, (json_int_t)time(NULL), digest, json_object_get(sweep->plan, "commit"),
        request);
    JSON_EACH (host, json_object_get(request, "hosts"))
        JSON_EACH (dataset, datasets)
            JSON_EACH (count, workers)
                STORE_DO(store,
                         "INSERT INTO tasks (sweep, host, dataset, workers, state) VALUES (?, ?, "
                         "?, ?, 'waiting')",
                         "IOOO", sweep->id, host, dataset, count);
    return store_commit(store);
}

bool sweep_begin(Sweep *sweep, json_t *request, bool is_fresh) {
    sweep->request = request;
    if (!request_complete(request, sweep->config, sweep->failure) ||
        !(sweep->plan = plan_make(request, sweep->config, sweep->failure)))
        return false;
    const char *digest = digest_of(sweep);
    json_t *unfinished = STORE_ROWS(
        sweep->store,
        "SELECT id, key FROM sweeps WHERE state = 'running' AND digest = ? ORDER BY id DESC", "s",
        digest);
    JSON_EACH (row, is_fresh ? NULL : unfinished)
        if (!sweep->id && hold(sweep, json_get_text(row, "key")))
            sweep->id = (json_int_t)json_get_number(row, "id");
    json_decref(unfinished);
    if (sweep->id)
        sweep->on_news(sweep->context,
                       FORMAT("Going on with sweep %lld; --fresh starts a new one", sweep->id));
    return sweep->id || create(sweep, digest);
}

// Returns its key, or NULL.
static const char *find(Sweep *sweep, json_int_t id, bool or_failed) {
    json_t *rows =
        STORE_ROWS(sweep->store,
                   "SELECT * FROM sweeps WHERE origin IS NULL AND (id = ?1 OR (?1 = 0 AND (state = "
                   "'running' OR (?2 AND id IN "
                   "(SELECT sweep FROM tasks WHERE state != 'done'))))) ORDER BY id DESC LIMIT 1",
                   "Ib", id, or_failed);
    json_t *row = json_array_get(rows, 0);
    const char *key = row ? FORMAT("%s", json_get_text(row, "key")) : NULL;
    sweep->id = (json_int_t)json_get_number(row, "id");
    sweep->request = json_loads(json_get_text(row, "request"), 0, NULL);
    json_decref(rows);
    if (!key && !sweep->failure->kind)
        failure_set(sweep->failure, FAILURE_USAGE, "%s",
                    id          ? FORMAT("no sweep %lld has been run", id)
                    : or_failed ? "no sweep has a task that failed"
                                : "no sweep is unfinished");
    return key;
}

bool sweep_reopen(Sweep *sweep, json_int_t id, bool retries) {
    const char *key = find(sweep, id, retries);
    if (key && !hold(sweep, key))
        return failure_set(sweep->failure, FAILURE_USAGE, "another process is running sweep %lld",
                           sweep->id);
    if (!key || !(sweep->plan = plan_make(sweep->request, sweep->config, sweep->failure)))
        return false;
    store_begin(sweep->store);
    STORE_DO(sweep->store,
             "UPDATE tasks SET state = 'waiting' WHERE sweep = ? AND (state = 'cancelled' OR (? "
             "AND state = 'failed'))",
             "Ib", sweep->id, retries);
    STORE_DO(sweep->store, "UPDATE sweeps SET state = 'running' WHERE id = ?", "I", sweep->id);
    return store_commit(sweep->store);
}

static void open_lanes(Sweep *sweep, bool submits) {
    json_t *rows = STORE_ROWS(sweep->store,
                              "SELECT host FROM tasks WHERE sweep = ? AND (state = 'running' OR (? "
                              "AND state = 'waiting')) GROUP BY host ORDER BY min(id)",
                              "Ib", sweep->id, submits);
    sweep->told = json_object();
    JSON_EACH (row, rows) {
        const LabHost *host = LAB_FIND(&sweep->config->lab.hosts, json_get_text(row, "host"));
        if (!host && !sweep->failure->kind)
            failure_set(sweep->failure, FAILURE_CONFIG, "the host '%s' has gone",
                        json_get_text(row, "host"));
        if (!host || sweep->failure->kind || sweep->is_stopping)
            continue;
        Lane *lane = ARENA_NEW(&sweep->arena, Lane);
        *lane = (Lane){sweep, .host = host};
        LIST_ADD(&sweep->lanes, lane);
        if (lane_open(lane) && submits)
            lane_submit(lane);
    }
    json_decref(rows);
}

// A host that fails does not hold up the others, and the first such failure is the sweep's.
static void close_lanes(Sweep *sweep) {
    LIST_EACH (each, &sweep->lanes) {
        Lane *lane = *each;
        if (lane->failure.kind && sweep->failure->kind) {
            sweep->on_trouble(sweep->context, &lane->failure);
        } else if (lane->failure.kind) {
            *sweep->failure = lane->failure;
            sweep->failure->place.file = lane->failure.place.file ? sweep->config->path : NULL;
            lane->failure = (Failure){0};
        }
        lane_close(lane);
    }
    LIST_FREE(&sweep->lanes);
}

static bool is_cancelled(Sweep *sweep) {
    return STORE_DO(sweep->store, "SELECT state = 'cancelled' FROM sweeps WHERE id = ?", "I",
                    sweep->id);
}

static void mark_cancelled_tasks(Sweep *sweep) {
    STORE_DO(sweep->store,
             "UPDATE tasks SET state = 'cancelled' WHERE sweep = ? AND state = 'waiting'", "I",
             sweep->id);
}

static void on_tick(uv_timer_t *timer) {
    if (is_cancelled(timer->data))
        sweep_stop(timer->data);
}

static bool advance(Sweep *sweep) {
    bool is_busy = false;
    LIST_EACH (lane, &sweep->lanes)
        if (!sweep->detaches || !(*lane)->host->slurm.is_used)
            is_busy |= lane_advance(*lane);
    return is_busy;
}

void sweep_run(Sweep *sweep, uv_loop_t *loop) {
    sweep->loop = loop;
    open_lanes(sweep, true);
    uv_timer_t tick = {.data = sweep};
    uv_timer_init(loop, &tick);
    uv_timer_start(&tick, on_tick, TICK_MS, TICK_MS);
    uv_run(loop, UV_RUN_NOWAIT);
    while (!sweep->is_stopping && !sweep->failure->kind && advance(sweep))
        uv_run(loop, UV_RUN_ONCE);
    uv_close((uv_handle_t *)&tick, NULL);
    uv_run(loop, UV_RUN_NOWAIT);
    // Jobs go on if only our own disk has failed, since their journals keep what they find.
    LIST_EACH (lane, &sweep->lanes)
        if (sweep->is_stopping || errand_is_out(&(*lane)->errand))
            lane_stop(*lane);
    if (is_cancelled(sweep))
        mark_cancelled_tasks(sweep);
    STORE_DO(
        sweep->store,
        "UPDATE sweeps SET state = 'finished' WHERE id = ?1 AND state = 'running' AND NOT EXISTS "
        "(SELECT 1 FROM tasks WHERE sweep = ?1 AND state IN ('waiting', 'running'))",
        "I", sweep->id);
    close_lanes(sweep);
}

void sweep_stop(Sweep *sweep) {
    sweep->is_stopping = true;
}

bool sweep_cancel(Sweep *sweep, json_int_t id, uv_loop_t *loop) {
    const char *key = find(sweep, id, false);
    STORE_DO(sweep->store,
             "UPDATE sweeps SET state = 'cancelled' WHERE id = ? AND state = 'running'", "I",
             sweep->id);
    if (!key || sweep->failure->kind)
        return false;
    // Its own process does it if there is one, and what that leaves is done here.
    for (int i = 0; i < 40 && !hold(sweep, key); i++)
        uv_sleep(TICK_MS);
    sweep->loop = loop;
    open_lanes(sweep, false);
    LIST_EACH (lane, &sweep->lanes)
        if (!(*lane)->failure.kind)
            lane_stop(*lane);
    mark_cancelled_tasks(sweep);
    close_lanes(sweep);
    return !sweep->failure->kind;
}

Status sweep_status(const Sweep *sweep) {
    return (Status)STORE_DO(
        sweep->store,
        "WITH kinds AS (SELECT kind FROM troubles JOIN tasks ON task = id WHERE sweep = ?1) SELECT "
        "CASE "
        "WHEN EXISTS (SELECT 1 FROM cells JOIN runs ON cell = cells.id WHERE sweep = ?1 AND state "
        "= 'wrong') THEN ?2 "
        "WHEN 'build' IN kinds THEN ?3 "
        "WHEN EXISTS (SELECT 1 FROM kinds WHERE kind IN ('usage', 'config', 'file')) THEN ?4 "
        "WHEN EXISTS (SELECT 1 FROM tasks WHERE sweep = ?1 AND state IN ('failed', 'cancelled')) "
        "THEN ?5 END",
        "Iiiii", sweep->id, STATUS_FOUND, STATUS_NOT_BUILT, STATUS_USAGE, STATUS_RUN_FAILED);
}

void sweep_free(Sweep *sweep) {
    if (sweep->lock_path) {
        unlink(sweep->lock_path);
        close(sweep->lock);
    }
    json_decref(sweep->request);
    json_decref(sweep->plan);
    json_decref(sweep->told);
    arena_free(&sweep->arena);
}
