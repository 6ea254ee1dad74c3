// Puts a task's records into the tables. A record may come twice: as it happens, and from its
// journal after a crash.
#include "base/hash.h"
#include "base/memory.h"
#include "lab/store/store.h"
#include "lab/task/timers.h"
#include "tools/json.h"

#include <inttypes.h>
#include <string.h>

json_int_t store_cell(Store *store, json_int_t sweep, const char *host, const char *dataset,
                      json_int_t workers, const char *variant) {
    json_t *values = json_pack("[IssIs]", sweep, host, dataset, workers, variant);
    json_int_t cell =
        store_do(
            store,
            "SELECT id FROM cells WHERE (sweep, host, dataset, workers, variant) = (?, ?, ?, ?, ?)",
            json_incref(values))
            ?: store_do(store, "INSERT INTO cells VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
                        json_incref(values));
    json_decref(values);
    return cell;
}

static void take_place(Store *store, json_int_t setup, json_t *place, const json_t *texts) {
    json_t *row = json_copy(place), *text = json_object_get(texts, json_get_text(place, "file"));
    json_object_set_new(row, "setup", json_integer(setup));
    if (text) {
        char *digest =
            string_format("%016" PRIx64, hash_string(HASH_START, json_string_value(text)));
        STORE_DO(store, "INSERT OR IGNORE INTO texts VALUES (?, ?)", "sO", digest, text);
        json_object_set_new(row, "digest", json_string(digest));
        free(digest);
    }
    store_do(store,
             "INSERT OR IGNORE INTO places VALUES (:setup, :interval, :file, :line, :end_line, "
             ":siblings, :remarks, :digest)",
             row);
}

static void take_setup(Store *store, json_t *record) {
    json_int_t setup = store_do(
        store,
        "INSERT OR IGNORE INTO setups VALUES (NULL, :key, :compiler, :flags, :build, :command, "
        ":environment, :pinning, :machine, :sources, :project, :commit_id, :heddle, :intent) "
        "RETURNING id",
        json_incref(record));
    JSON_EACH (place, setup ? json_object_get(record, "places") : NULL)
        take_place(store, setup, place, json_object_get(record, "texts"));
}

static void add_cell(Store *store, json_t *record) {
    json_t *tasks = store_rows(store, "SELECT * FROM tasks WHERE id = :task", json_incref(record));
    JSON_EACH (task, tasks)
        json_object_set_new(
            record, "cell",
            json_integer(store_cell(store, (json_int_t)json_get_number(task, "sweep"),
                                    json_get_text(task, "host"), json_get_text(task, "dataset"),
                                    json_integer_value(json_object_get(record, "workers")),
                                    json_get_text(record, "variant"))));
    json_decref(tasks);
}

static void take_run(Store *store, json_t *record) {
    add_cell(store, record);
    json_int_t run = store_do(
        store,
        "INSERT OR IGNORE INTO runs VALUES (NULL, :key, :cell, (SELECT id FROM setups WHERE key = "
        ":setup), :started, :state, :message, :user, :system, :memory, :others) RETURNING id",
        json_incref(record));
    if (!run)
        return;
    static const char insert[] = "INSERT OR IGNORE INTO timings VALUES (?, ?, ?, ?)";
    STORE_DO(store, insert, "Isfi", run, TOTAL_INTERVAL, json_get_number(record, "seconds"), 1);
    JSON_EACH (timing, json_object_get(record, "timings"))
        STORE_DO(store, insert, "IsO?O?", run, json_get_text(timing, "interval"),
                 json_object_get(timing, "seconds"), json_object_get(timing, "entries"));
}

static void take_trouble(Store *store, json_t *record) {
    const json_t *failure = json_object_get(record, "failure");
    if (*json_get_text(record, "variant"))
        add_cell(store, record);
    STORE_DO(store, "INSERT OR REPLACE INTO troubles VALUES (?, ?, ?, ?, ?)", "O?sssO?",
             json_object_get(record, "task"), json_get_text(record, "variant"),
             json_get_text(failure, "kind"), json_get_text(failure, "message"),
             json_object_get(failure, "log"));
}

// A task that the machine let down, as by a full disk, is only interrupted.
static void take_end(Store *store, json_t *record) {
    store_do(store,
             "WITH kinds AS (SELECT kind FROM troubles WHERE task = :task) UPDATE tasks SET "
             "warnings = :warnings, state = CASE "
             "WHEN 'system' IN kinds THEN 'waiting' WHEN EXISTS (SELECT 1 FROM kinds) THEN "
             "'failed' ELSE 'done' END WHERE id = :task",
             json_incref(record));
}

static void take(Store *store, json_t *record) {
    if (json_says(record, "event", "setup"))
        take_setup(store, record);
    else if (json_says(record, "event", "run") && *json_get_text(record, "variant"))
        take_run(store, record);
    else if (json_says(record, "event", "trouble"))
        take_trouble(store, record);
    else if (json_says(record, "event", "done"))
        take_end(store, record);
}

bool store_take_record(Store *store, json_t *record) {
    if (json_says(record, "event", "stage"))
        return true;
    store_begin(store);
    take(store, record);
    return store_commit(store);
}

size_t store_take_journal(Store *store, const char *lines, size_t length,
                          void (*on_record)(void *context, json_t *record), void *context) {
    size_t taken = 0;
    if (!length)
        return 0;
    store_begin(store);
    for (const char *end; (end = memchr(lines + taken, '\n', length - taken));
         taken = (size_t)(end + 1 - lines)) {
        json_t *record = json_loadb(lines + taken, (size_t)(end - lines) - taken, 0, NULL);
        if (json_is_object(record))
            take(store, record);
        if (json_is_object(record) && on_record)
            on_record(context, record);
        json_decref(record);
    }
    return store_commit(store) ? taken : 0;
}
