// The verbs that run a sweep, or end one.
#include "base/diagnostic_print.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/lab/lab.h"
#include "lab/sweep/sweep.h"
#include "tools/json.h"

#include <string.h>

typedef struct {
    Sweep sweep;
    Console console;
} Watched;

static void on_progress(void *context, const char *text) {
    console_show_progress(&((Watched *)context)->console, "%s", text);
}

static void on_news(void *context, const char *text) {
    Text line = {0};
    text_add_escaped(&line, text, strlen(text));
    text_add_char(&line, '\n');
    console_show_output(&((Watched *)context)->console, STREAM_ERRORS, line.bytes, line.length);
    text_free(&line);
}

static void on_trouble(void *context, const Failure *failure) {
    console_close(&((Watched *)context)->console);
    lab_print_failure(failure);
}

static void on_signal(void *context) {
    sweep_stop(context);
}

static void watch(Lab *lab, Watched *watched) {
    watched->sweep = (Sweep){&lab->config, &lab->store, &lab->failure, lab->detaches,
                             watched,      on_progress, on_news,       .on_trouble = on_trouble};
    console_open(&watched->console, true);
    lab->session.signals.context = &watched->sweep;
    lab->session.signals.on_stop = on_signal;
}

static void unwatch(Lab *lab, Watched *watched) {
    signals_release(&lab->session.signals);
    console_close(&watched->console);
    sweep_free(&watched->sweep);
}

static Status tell_of_pause(Lab *lab, Watched *watched) {
    json_int_t id = watched->sweep.id;
    bool has_stopped =
        watched->sweep.is_stopping ||
        !STORE_DO(&lab->store, "SELECT 1 FROM tasks WHERE sweep = ? AND state = 'running'", "I",
                  id);
    on_news(watched, arena_format(&lab->arena,
                                  has_stopped ? "Sweep %lld has stopped. Its finished runs are "
                                                "kept, and 'heddle lab resume %lld' goes on."
                                              : "Sweep %lld goes on in the queue; 'heddle lab "
                                                "resume %lld' waits for its results.",
                                  id, id));
    if (lab->form == FORM_JSON)
        command_print_json(json_pack("{si sI ss}", "schema", 1, "sweep", id, "state",
                                     has_stopped ? "interrupted" : "queued"));
    return has_stopped ? STATUS_RUN_FAILED : STATUS_CLEAN;
}

static Status carry_out(Lab *lab, Watched *watched) {
    Sweep *sweep = &watched->sweep;
    sweep_run(sweep, &lab->session.loop);
    if (lab->failure.kind)
        return STATUS_RUN_FAILED;
    if (!STORE_DO(&lab->store, "SELECT state = 'finished' FROM sweeps WHERE id = ?", "I",
                  sweep->id))
        return tell_of_pause(lab, watched);
    Status status = sweep_status(sweep);
    if (status && lab->form != FORM_JSON &&
        !STORE_DO(&lab->store, "SELECT 1 FROM results WHERE sweep = ?", "I", sweep->id))
        return status;
    on_news(watched, "");
    Query *query = &lab->query;
    query->sweep = sweep->id;
    query->variants.count = query->datasets.count = query->hosts.count = query->workers.count = 0;
    const char *reference = json_get_text(sweep->request, "reference");
    query->reference =
        STORE_DO(&lab->store, "SELECT 1 FROM cells WHERE variant = ?", "s", reference) ? reference
                                                                                       : NULL;
    Status of_report = lab_report(lab);
    return status ?: of_report;
}

static void ask_for(Lab *lab, const char *key, const Arguments *names) {
    json_t *array = json_array();
    LIST_EACH (name, names)
        json_array_append_new(array, json_text(*name));
    if (names->count)
        json_object_set(lab->request, key, array);
    json_decref(array);
}

// A saved report compares against its first variant, so the sweep for it must too.
static void follow_template(Lab *lab) {
    const LabConfig *config = &lab->config.lab;
    const Template *template = LAB_FIND(&config->templates, lab->query.template ?: "default");
    if (!template || !template->variants.count || config->reference.text ||
        json_object_get(lab->request, "reference"))
        return;
    const char *first = template->variants.items->text;
    if (LAB_FIND(&config->variants, first))
        json_object_set_new(lab->request, "reference", json_text(first));
}

Status lab_run(Lab *lab) {
    Watched watched;
    watch(lab, &watched);
    ask_for(lab, "variants", &lab->query.variants);
    ask_for(lab, "datasets", &lab->query.datasets);
    ask_for(lab, "hosts", &lab->query.hosts);
    follow_template(lab);
    on_progress(&watched, "putting the variants together");
    bool fine = lab_check_report(lab) &&
                sweep_begin(&watched.sweep, json_incref(lab->request), lab->is_fresh);
    Status status = fine ? carry_out(lab, &watched) : STATUS_USAGE;
    unwatch(lab, &watched);
    return status;
}

static json_int_t named_sweep(Lab *lab) {
    return lab->words.count ? lab_read_sweep(lab, *lab->words.items) : 0;
}

static Status take_up(Lab *lab, bool retries) {
    Watched watched;
    watch(lab, &watched);
    json_int_t id = named_sweep(lab);
    bool fine =
        !lab->failure.kind && lab_check_report(lab) && sweep_reopen(&watched.sweep, id, retries);
    Status status = fine ? carry_out(lab, &watched) : STATUS_USAGE;
    unwatch(lab, &watched);
    return status;
}

Status lab_resume(Lab *lab) {
    return take_up(lab, false);
}

Status lab_retry(Lab *lab) {
    return take_up(lab, true);
}

Status lab_cancel(Lab *lab) {
    Watched watched;
    watch(lab, &watched);
    json_int_t id = named_sweep(lab);
    bool fine = !lab->failure.kind && sweep_cancel(&watched.sweep, id, &lab->session.loop);
    id = watched.sweep.id;
    unwatch(lab, &watched);
    bool had_finished =
        fine &&
        STORE_DO(&lab->store, "SELECT state = 'finished' FROM sweeps WHERE id = ?", "I", id);
    if (fine && lab->form == FORM_JSON)
        command_print_json(json_pack("{si sI ss}", "schema", 1, "sweep", id, "state",
                                     had_finished ? "finished" : "cancelled"));
    else if (fine)
        printf(had_finished ? "Sweep %lld had finished.\n"
                            : "Sweep %lld is cancelled. Its finished runs are kept.\n",
               id);
    return STATUS_CLEAN;
}
