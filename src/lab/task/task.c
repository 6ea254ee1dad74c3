// Warms each variant up, and then runs them in rounds, each in a new order, so that drift in the
// machine falls on all alike.
#include "lab/task/task.h"

#include "base/file.h"
#include "base/memory.h"
#include "lab/keys.h"
#include "lab/task/facts.h"
#include "lab/task/referee.h"
#include "tools/json.h"
#include "trace/rules.h"

#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_ROUNDS = 384,
    SILENCE_MS = 60000, // without a heartbeat, after which the network is taken to be lost
};

typedef struct {
    const json_t *order; // its entry in the plan
    char *journal;
    bool is_tethered;
    Track track;
    LIST(Entrant) entrants; // the reference first
    Referee referee;
    double spent; // seconds, without the builds
} Task;

static void tell(const Task *task, const char *event, json_t *record) {
    json_object_set_new(record, "event", json_string(event));
    json_object_set(record, "task", json_object_get(task->order, "task"));
    char *json = json_dumps(record, JSON_COMPACT), *line = string_format("%s\n", json);
    // With nobody to listen, a record that cannot be kept ends the task.
    if (!file_append(task->journal, line, strlen(line)) && !task->is_tethered) {
        perror(task->journal);
        _exit(STATUS_RUN_FAILED);
    }
    if (task->is_tethered) {
        fputs(line, stdout);
        fflush(stdout);
    }
    free(line);
    free(json);
    json_decref(record);
}

static void tell_stage(const Task *task, const char *verb, const Entrant *entrant) {
    tell(task, "stage", json_pack("{ss++}", "text", verb, " ", entrant->variant->name));
}

static void give_up_on(const Task *task, Entrant *entrant, Failure *failure) {
    tell(task, "trouble",
         json_pack("{so si so}", "variant", json_text(entrant ? entrant->variant->name : NULL),
                   "workers", (int)track_workers(&task->track), "failure",
                   failure_to_json(failure)));
    failure_free(failure);
    if (entrant)
        entrant->is_out = true;
}

static bool build(Task *task, Entrant *entrant) {
    Failure failure = {0};
    tell_stage(task, "building", entrant);
    if (!entrant_build(entrant, &failure))
        give_up_on(task, entrant, &failure);
    return !entrant->is_out;
}

static void record(Task *task, Entrant *entrant, const Outcome *outcome, const char *wrong) {
    if (!entrant->setup) {
        json_t *setup = facts_of_setup(entrant, outcome->timings);
        entrant->setup = arena_format(&entrant->arena, "%s", key_new().text);
        json_object_set_new(setup, "key", json_string(entrant->setup));
        tell(task, "setup", setup);
    }
    const RunCost *cost = &outcome->cost;
    const char *state = outcome->failure.kind ? "failed" : wrong ? "wrong" : "ok";
    tell(task, "run",
         json_pack("{ss ss ss si sf ss so sf sf sf sf sf sO}", "key", key_new().text, "setup",
                   entrant->setup, "variant", entrant->variant->name, "workers",
                   (int)track_workers(&task->track), "started", outcome->started, "state", state,
                   "message", json_text(outcome->failure.message ?: wrong), "seconds",
                   cost->seconds, "user", cost->user_seconds, "system", cost->system_seconds,
                   "memory", cost->memory, "others", outcome->others, "timings", outcome->timings));
    LIST_ADD(&entrant->times, cost->seconds);
}

// A run that goes wrong is recorded even if it was only to warm up.
static void run_once(Task *task, Entrant *entrant, bool counts) {
    uint64_t start = uv_hrtime();
    Outcome outcome = entrant_run(entrant);
    char *wrong = outcome.failure.kind ? NULL : referee_judge(&task->referee, entrant, &outcome);
    task->spent += (double)(uv_hrtime() - start) * 1e-9;
    bool is_bad = outcome.failure.kind || wrong;
    if (!is_bad && !entrant->reached)
        entrant->reached = json_incref(outcome.timings);
    bool is_disturbed = !is_bad && !entrant->setup && !entrant->too_short.count &&
                        entrant_note_short(entrant, &outcome);
    if (outcome.timings && (is_bad || (counts && !is_disturbed)))
        record(task, entrant, &outcome, wrong);
    if (wrong && entrant == task->referee.reference && task->track.rules.checker)
        failure_hint(&outcome.failure,
                     "a checker is a shell command, as in './check \"$1\" \"$2\"', "
                     "where those are this run's output and the reference's");
    if (wrong && entrant == task->referee.reference)
        failure_set(&outcome.failure, FAILURE_TOOL, "the reference is wrong: %s", wrong);
    if (outcome.failure.kind)
        give_up_on(task, entrant, &outcome.failure);
    entrant->is_out |= is_bad;
    free(wrong);
    outcome_free(&outcome);
    if (is_disturbed && build(task, entrant))
        run_once(task, entrant, counts);
}

static bool can_go_on(const Task *task) {
    return !task->entrants.items->is_out;
}

static void warm_up(Task *task) {
    LIST_EACH (entrant, &task->entrants)
        if (can_go_on(task))
            build(task, entrant);
    int warmups = (int)json_get_number(task->track.plan, "warmups");
    LIST_EACH (entrant, &task->entrants) {
        if (warmups && can_go_on(task) && !entrant->is_out)
            tell_stage(task, "warming up", entrant);
        for (int i = 0; i < warmups && can_go_on(task) && !entrant->is_out; i++)
            run_once(task, entrant, false);
    }
}

static bool is_precise(const Times *times) {
    Estimate median = times_median(times);
    return comparison_is_settled(
        (Comparison){{1, median.low / median.value, median.high / median.value}, VERDICT_UNCLEAR});
}

// Each must be told from the reference, and from the fastest.
static bool is_clear(Task *task) {
    const Entrant *reference = task->entrants.items, *fastest = reference;
    size_t left = 0;
    LIST_EACH (entrant, &task->entrants) {
        if (entrant->is_out)
            continue;
        left++;
        times_sort(&entrant->times);
        if (times_median(&entrant->times).value < times_median(&fastest->times).value)
            fastest = entrant;
    }
    const Entrant *rivals[] = {reference, fastest};
    LIST_EACH (entrant, &task->entrants)
        for (size_t i = 0; i < COUNT_OF(rivals) && !entrant->is_out; i++)
            if (entrant != rivals[i] &&
                !comparison_is_settled(times_compare(&entrant->times, &rivals[i]->times)))
                return false;
    return left > 1 || is_precise(&reference->times);
}

// One that has as many runs from an earlier attempt sits the round out.
static void run_round(Task *task, unsigned round) {
    LIST(Entrant *) order = {0};
    LIST_EACH (entrant, &task->entrants) {
        LIST_ADD(&order, entrant);
        size_t other = task->referee.has_expected || task->referee.is_off
                           ? random_number() % order.count
                           : order.count - 1;
        order.items[order.count - 1] = order.items[other];
        order.items[other] = entrant;
    }
    LIST_EACH (each, &order) {
        bool is_needed_first = *each == task->referee.reference && !task->referee.has_expected &&
                               !task->referee.is_off;
        if (can_go_on(task) && !(*each)->is_out &&
            ((*each)->times.count < round || is_needed_first))
            run_once(task, *each, (*each)->times.count < round);
    }
    LIST_FREE(&order);
}

static void run_rounds(Task *task) {
    unsigned fixed = (unsigned)json_get_number(task->track.plan, "runs");
    double budget = json_get_number(task->order, "budget");
    for (unsigned round = 1; can_go_on(task) && round <= (fixed ?: MOST_ROUNDS); round++) {
        double before = task->spent;
        run_round(task, round);
        if (!can_go_on(task) || fixed)
            continue;
        if ((round_is_for_looking(round) && is_clear(task)) ||
            (task->spent > before && 2 * task->spent - before > budget))
            return;
    }
}

static bool enter_variants(Task *task, Failure *failure) {
    const LabConfig *lab = &task->track.config->lab;
    JSON_EACH (name, json_object_get(task->order, "variants")) {
        const char *text = json_string_value(name);
        Entrant entrant = {&task->track, LAB_FIND(&lab->variants, text),
                           .kit = json_object_get(json_object_get(task->track.plan, "kits"), text)};
        if (!entrant.variant)
            return failure_set(failure, FAILURE_CONFIG, "the variant '%s' has gone", text);
        JSON_EACH (time, json_object_get(json_object_get(task->order, "earlier"), text))
            LIST_ADD(&entrant.times, json_number_value(time));
        LIST_ADD(&task->entrants, entrant);
    }
    task->referee = (Referee){task->entrants.items, .is_off = lab->check.is_off};
    return task->entrants.count;
}

static bool has_reached(const Entrant *entrant, const char *rule) {
    JSON_EACH (timing, entrant->reached)
        if (sensor_rule(rule,
                        (SensorName){json_get_text(timing, "sensor"), json_get_text(timing, "file"),
                                     (unsigned)json_get_number(timing, "line")}) == '+')
            return true;
    return false;
}

static void warn_of_unreached_rules(const Task *task, json_t *warnings) {
    JSON_EACH (rule, can_go_on(task) ? json_object_get(task->track.plan, "rules") : NULL) {
        const char *text = json_string_value(rule);
        bool is_reached = *text != '+';
        LIST_EACH (entrant, &task->entrants)
            is_reached |= has_reached(entrant, text);
        if (!is_reached)
            json_array_append_new(
                warnings,
                json_sprintf("nothing that ran is named '%s', so it was not timed", text + 1));
    }
}

// An earlier replacement may rightly be idle, if the last replaces its functions again.
static void warn_of_idle_replacement(const Entrant *entrant, json_t *warnings) {
    const Settings *all = &entrant->variant->replacements;
    if (!all->count || !entrant->reached || entrant->variant->rewrites.count)
        return;
    const char *path = all->items[all->count - 1].text;
    JSON_EACH (function, json_object_get(entrant->kit, "functions"))
        if (sensor_rule(entrant->rules, (SensorName){json_string_value(function), path, 0}) != '+')
            return;
    JSON_EACH (timing, entrant->reached)
        if (json_says(timing, "file", path))
            return;
    json_array_append_new(warnings,
                          json_sprintf("no function of %s ran in '%s' on the dataset '%s'", path,
                                       entrant->variant->name, entrant->track->dataset->name));
}

static void carry_out(Task *task, json_t *warnings) {
    Failure failure = {0};
    Config config = {0};
    Track *track = &task->track;
    const char *dataset = json_get_text(task->order, "dataset");
    track->config = &config;
    track->workers = (unsigned)json_get_number(task->order, "workers");
    if (config_load(&config, &failure) &&
        ((track->dataset = LAB_FIND(&config.lab.datasets, dataset)) ||
         failure_set(&failure, FAILURE_CONFIG, "the dataset '%s' has gone", dataset)) &&
        track_open(track, &failure) && enter_variants(task, &failure)) {
        warm_up(task);
        run_rounds(task);
        if (task->entrants.count > 1)
            referee_add_warning(&task->referee, warnings);
        warn_of_unreached_rules(task, warnings);
        LIST_EACH (entrant, &task->entrants)
            warn_of_idle_replacement(entrant, warnings);
    } else {
        give_up_on(task, NULL, &failure);
    }
    referee_free(&task->referee);
    LIST_EACH (entrant, &task->entrants)
        entrant_free(entrant);
    LIST_FREE(&task->entrants);
    track_close(track);
    config_free(&config);
}

// The keeper and the janitor then end the run and remove its files.
static void *end_with_input(void *unused) {
    char beats[256];
    while (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, SILENCE_MS) != 0 &&
           read(STDIN_FILENO, beats, sizeof beats) > 0)
        continue;
    _exit(STATUS_RUN_FAILED);
    return unused;
}

int task_main(int count, char **arguments) {
    if (count < 2)
        return STATUS_USAGE;
    char *path = string_format("%s/plan.json", arguments[0]);
    json_t *plan = json_load_file(path, JSON_ALLOW_NUL, NULL), *warnings = json_array();
    Task task = {json_array_get(json_object_get(plan, "tasks"), strtoul(arguments[1], NULL, 10)),
                 string_format("%s/%s.jsonl", arguments[0], arguments[1]), count > 2,
                 .track.plan = plan};
    pthread_t tether;
    if (task.is_tethered && pthread_create(&tether, NULL, end_with_input, NULL) == 0)
        pthread_detach(tether);
    if (task.order) {
        carry_out(&task, warnings);
        tell(&task, "done", json_pack("{sO}", "warnings", warnings));
    } else {
        fprintf(stderr, "cannot read %s; the nodes must share the project's folder\n", path);
    }
    int status = task.order ? STATUS_CLEAN : STATUS_USAGE;
    json_decref(warnings);
    json_decref(plan);
    free(task.journal);
    free(path);
    return status;
}
