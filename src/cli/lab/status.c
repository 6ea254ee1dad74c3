// `heddle lab status`.
#include "base/diagnostic_print.h"
#include "cli/command.h"
#include "cli/lab/lab.h"
#include "lab/sweep/sweep.h"
#include "tools/json.h"

#include <string.h>

enum {
    MOST_SHOWN = 10 // sweeps, but for JSON
};

// A task's batch has a job while it is "running" on a host with Slurm, whoever is watching.
static bool has_jobs(Lab *lab, json_t *sweep) {
    json_t *hosts = store_rows(
        &lab->store, "SELECT DISTINCT host FROM tasks WHERE sweep = :sweep AND state = 'running'",
        json_incref(sweep));
    bool has = false;
    JSON_EACH (row, hosts) {
        const LabHost *host = LAB_FIND(&lab->config.lab.hosts, json_get_text(row, "host"));
        has |= host && host->slurm.is_used;
    }
    json_decref(hosts);
    return has;
}

static json_t *list_sweeps(Lab *lab, json_int_t only) {
    json_t *sweeps = STORE_ROWS(
        &lab->store,
        "SELECT * FROM (SELECT id AS sweep, key, datetime(started, 'unixepoch', 'localtime') AS "
        "started, "
        "iif(origin IS NULL, state, 'imported') AS state, "
        "(SELECT count(*) FROM tasks WHERE sweep = sweeps.id) AS tasks, "
        "(SELECT count(*) FROM tasks WHERE sweep = sweeps.id AND state = 'done') AS done, "
        "(SELECT count(*) FROM tasks WHERE sweep = sweeps.id AND state = 'failed') AS failed, "
        "(SELECT count(*) FROM cells JOIN runs ON cell = cells.id WHERE sweep = sweeps.id) AS "
        "runs, "
        "coalesce(origin, (SELECT group_concat(value, ', ') FROM json_each(request, "
        "'$.variants'))) AS subject "
        "FROM sweeps WHERE ?1 IN (0, id) ORDER BY id DESC LIMIT ?2) ORDER BY sweep",
        "Ii", only, lab->form == FORM_JSON ? -1 : MOST_SHOWN);
    JSON_EACH (sweep, sweeps) {
        if (json_says(sweep, "state", "running") &&
            !sweep_is_held(&lab->store, json_get_text(sweep, "key")))
            json_object_set_new(sweep, "state",
                                json_string(has_jobs(lab, sweep) ? "queued" : "interrupted"));
        json_object_del(sweep, "key");
    }
    return sweeps;
}

static json_t *list_tasks(Lab *lab, json_t *sweep) {
    json_t *tasks = STORE_ROWS(&lab->store,
                               "SELECT id AS task, host, dataset, nullif(workers, 0) AS workers, "
                               "iif(state = 'running' AND ?, 'waiting', state) AS state, attempts "
                               "FROM tasks WHERE sweep = ?",
                               "bO?", json_says(sweep, "state", "interrupted"),
                               json_object_get(sweep, "sweep"));
    JSON_EACH (task, tasks)
        json_object_set_new(task, "troubles",
                            store_rows(&lab->store,
                                       "SELECT nullif(variant, '') AS variant, kind, message, log "
                                       "FROM troubles WHERE task = :task",
                                       json_incref(task)));
    return tasks;
}

static void print_troubles(json_t *tasks) {
    Text text = {0}, safe = {0};
    const char *last_log = "";
    JSON_EACH (task, tasks) {
        JSON_EACH (trouble, json_object_get(task, "troubles")) {
            const char *variant = json_get_text(trouble, "variant"),
                       *log = json_get_text(trouble, "log");
            text_print(&text, "\nTask %.0f%s%s: %s\n", json_get_number(task, "task"),
                       *variant ? ", variant " : "", variant, json_get_text(trouble, "message"));
            if (*log && strcmp(log, last_log) != 0)
                text_print(&text, "%s%s", log, log[strlen(log) - 1] == '\n' ? "" : "\n");
            last_log = log;
        }
    }
    text_add_escaped_lines(&safe, text_string(&text), text.length);
    lab_print_text(&safe);
    text_free(&text);
}

static void print_status(Lab *lab, json_t *sweeps, json_t *last, json_t *tasks) {
    lab_print_rows(lab, "sweeps", "sweep started state tasks done failed runs subject",
                   json_incref(sweeps));
    if (json_array_size(tasks)) {
        printf("\nThe tasks of sweep %.0f:\n", json_get_number(last, "sweep"));
        lab_print_rows(lab, "tasks", "task host dataset workers state attempts",
                       json_incref(tasks));
        print_troubles(tasks);
    }
    if (json_says(last, "state", "queued"))
        puts(
            "\nThis is as of the last look at the queue; 'heddle lab resume' fetches the results.");
}

Status lab_status(Lab *lab) {
    json_int_t only = lab->words.count ? lab_read_sweep(lab, *lab->words.items) : 0;
    json_t *sweeps = list_sweeps(lab, only),
           *last = json_array_get(sweeps, json_array_size(sweeps) - 1);
    json_t *tasks = list_tasks(lab, last);
    if (only && !last && !lab->failure.kind)
        failure_set(&lab->failure, FAILURE_USAGE, "there is no sweep %lld", only);
    if (!lab->failure.kind && lab->form == FORM_JSON)
        command_print_json(json_pack("{si sO sO}", "schema", 1, "sweeps", sweeps, "tasks", tasks));
    else if (!lab->failure.kind && last)
        print_status(lab, sweeps, last, tasks);
    else if (!lab->failure.kind)
        puts("There are no sweeps; 'heddle lab run' starts one.");
    json_decref(sweeps);
    json_decref(tasks);
    return STATUS_CLEAN;
}
