// The table of verbs, and what is set up for each.
#include "cli/lab/lab.h"

#include "base/diagnostic_print.h"
#include "base/path.h"
#include "cli/command.h"
#include "lab/sweep/sweep.h"
#include "project/scratch.h"

#include <limits.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const Verb verbs[] = {
    {"run", "[VARIANT...]", "time the variants, and compare them", lab_run,
     NEEDS_PROJECT | NEEDS_STORE, 0, UINT_MAX},
    {"report", "[VARIANT...]", "show intervals against variants", lab_report, NEEDS_STORE, 0,
     UINT_MAX},
    {"show", "INTERVAL", "show its raw runs, and what each compiler did to it", lab_show,
     NEEDS_STORE, 1, 1},
    {"trace", "VARIANT", "record what its threads do in one run, as 'heddle trace' does", lab_trace,
     NEEDS_PROJECT, 1, 1},
    {"history", "[INTERVAL]", "show its time in each sweep", lab_history, NEEDS_STORE, 0, 1},
    {"status", "[SWEEP]", "list the sweeps, and the tasks of one", lab_status, NEEDS_STORE, 0, 1},
    {"resume", "[SWEEP]", "go on with a sweep, or wait for its jobs", lab_resume,
     NEEDS_PROJECT | NEEDS_STORE, 0, 1},
    {"retry", "[SWEEP]", "run its failed tasks again", lab_retry, NEEDS_PROJECT | NEEDS_STORE, 0,
     1},
    {"cancel", "[SWEEP]", "end a sweep and its jobs", lab_cancel, NEEDS_PROJECT | NEEDS_STORE, 0,
     1},
    {"list", "", "list the variants, datasets and hosts", lab_list, NEEDS_PROJECT, 0, 0},
    {"build", "[VARIANT]", "build a variant, and list its intervals", lab_build, NEEDS_PROJECT, 0,
     1},
    {"capture", "NAME -- COMMAND", "add a variant to heddle.yaml, from a command that builds it",
     lab_capture, NEEDS_PROJECT, 1, 1},
    {"import", "FILE...", "take in timings from CSV, a log or hyperfine", lab_import,
     NEEDS_STORE | MAKES_STORE, 1, UINT_MAX},
    {"sql", "[SQL [VALUE...]]", "query the results; the values fill its ?s", lab_sql, NEEDS_STORE,
     0, UINT_MAX},
};

void lab_print_text(Text *text) {
    fwrite(text_string(text), 1, text->length, stdout);
    text_free(text);
}

void lab_print_failure(const Failure *failure) {
    Text log = {0};
    text_add_escaped_lines(&log, text_string(&failure->log), failure->log.length);
    fflush(stdout);
    if (log.length)
        fprintf(stderr, "%s%s", log.bytes, log.bytes[log.length - 1] == '\n' ? "" : "\n");
    text_free(&log);
    command_print_failure(failure);
}

void lab_print_rows(const Lab *lab, const char *name, const char *fields, json_t *rows) {
    if (lab->form == FORM_JSON)
        return command_print_json(json_pack("{si so}", "schema", 1, name, rows));
    Grid grid = {0};
    Text text = {0};
    grid_add_objects(&grid, fields, rows);
    grid_print(&grid, lab->form, &text);
    lab_print_text(&text);
    json_decref(rows);
}

static void print_verbs(const char *name) {
    putchar('\n');
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        printf("  %-8s %-17s %s\n", verbs[i].name, verbs[i].usage, verbs[i].summary);
    printf("\n'heddle %s VERB --help' lists a verb's options.\n", name);
}

static void print_help(const Verb *verb) {
    if (!verb)
        return command_print_help(&lab_command);
    printf("Usage: heddle lab %s [OPTIONS]%s%s\n\n%c%s.\n\nOptions:\n", verb->name,
           *verb->usage ? " " : "", verb->usage, *verb->summary - 'a' + 'A', verb->summary + 1);
    lab_print_options(verb->name);
}

static bool find_verb(Lab *lab, const char *name) {
    lab->wants_help =
        strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0;
    lab->verb = lab_find(verbs, COUNT_OF(verbs), sizeof *verbs, name);
    return lab->verb || lab->wants_help ||
           failure_set(&lab->failure, FAILURE_USAGE, "%s",
                       arena_adopt(&lab->arena, lab_unknown(verbs, COUNT_OF(verbs), sizeof *verbs,
                                                            "lab verb", name)));
}

static bool open_store(Lab *lab) {
    bool makes = lab->verb->needs & MAKES_STORE || lab->verb->run == lab_run;
    if (!makes && lab->database && access(lab->database, F_OK) != 0)
        return failure_set(&lab->failure, FAILURE_FILE, "there is no database '%s'", lab->database);
    if (!makes && !lab->database && !lab->config.path && access(PRIVATE_FOLDER "/lab", F_OK) != 0) {
        failure_hint(
            &lab->failure,
            "'heddle init' writes one, and --database names results that are kept elsewhere");
        return failure_set(&lab->failure, FAILURE_CONFIG,
                           "there is no heddle.yaml in this folder or above");
    }
    const char *path =
        lab->database ?: arena_adopt(&lab->arena, store_usual_path(&lab->config, &lab->failure));
    if (!path || !store_open(&lab->store, path, &lab->failure))
        return false;
    // What is recorded can still be read when there is no room to add to it.
    sweeps_recover(&lab->store);
    failure_free(&lab->failure);
    return true;
}

// A comma separates names, unless the whole is one.
static void split_names(Lab *lab, Arguments *names) {
    const LabConfig *config = &lab->config.lab;
    Arguments all = {0};
    LIST_EACH (name, names) {
        bool is_whole =
            !strchr(*name, ',') || LAB_FIND(&config->variants, *name) ||
            LAB_FIND(&config->datasets, *name) || LAB_FIND(&config->hosts, *name) ||
            (lab->verb->needs & NEEDS_STORE &&
             STORE_DO(&lab->store, "SELECT 1 FROM cells WHERE ? IN (variant, dataset, host)", "s",
                      *name));
        char *rest = arena_format(&lab->arena, "%s", *name);
        for (const char *part; (part = strsep(&rest, is_whole ? "" : ","));)
            LIST_ADD(&all, part);
    }
    LIST_FREE(names);
    *names = all;
}

static bool set_up(Lab *lab) {
    const Verb *verb = lab->verb;
    if (lab->words.count < verb->fewest_words || lab->words.count > verb->most_words)
        return failure_set(&lab->failure, FAILURE_USAGE, "write it as 'heddle lab %s%s%s'",
                           verb->name, *verb->usage ? " " : "", verb->usage);
    if (verb->run == lab_run || verb->run == lab_report)
        arguments_add_all(&lab->query.variants, &lab->words);
    lab->folder = arena_adopt(&lab->arena, realpath(".", NULL)) ?: ".";
    if (lab->database && verb->needs & NEEDS_PROJECT)
        lab->database = arena_adopt(&lab->arena, path_join(lab->folder, lab->database));
    lab->session.needs_no_project = verb->run == lab_capture;
    if (verb->needs & NEEDS_PROJECT && !session_open(&lab->session, &lab->failure)) {
        lab->session.root = NULL;
        return false;
    }
    // Only a sweep has anything to put in order before a signal ends it.
    if (verb->needs == NEEDS_PROJECT)
        signals_release(&lab->session.signals);
    if (!config_load(&lab->config, &lab->failure) ||
        (verb->needs & NEEDS_STORE && !open_store(lab)))
        return false;
    split_names(lab, &lab->query.variants);
    split_names(lab, &lab->query.datasets);
    split_names(lab, &lab->query.hosts);
    return !lab->failure.kind;
}

static void lab_free(Lab *lab) {
    store_close(&lab->store);
    if (lab->session.root)
        session_close(&lab->session);
    config_free(&lab->config);
    query_free(&lab->query);
    json_decref(lab->request);
    LIST_FREE(&lab->words);
    LIST_FREE(&lab->rest);
    LIST_FREE(&lab->rule.columns);
    LIST_FREE(&lab->rule.values);
    arena_free(&lab->arena);
}

static int run(int count, char **arguments) {
    command_open_standard_descriptors();
    signal(SIGXFSZ, SIG_IGN);
    Lab lab = {.request = json_object(),
               .form = stream_wants_color(stdout) ? FORM_COLOR : FORM_TEXT};
    Status status = count ? STATUS_CLEAN : STATUS_USAGE;
    if (find_verb(&lab, count ? *arguments : "help") && lab.verb)
        lab_read_options(&lab, count - 1, arguments + 1);
    if (lab.wants_help && !lab.failure.kind)
        print_help(lab.verb);
    else if (!lab.failure.kind && set_up(&lab))
        status = lab.verb->run(&lab);
    if (lab.failure.kind && lab.form == FORM_JSON)
        command_print_json(
            json_pack("{si so}", "schema", 1, "failure", failure_to_json(&lab.failure)));
    if (lab.failure.kind)
        lab_print_failure(&lab.failure);
    status = failure_status(&lab.failure) ?: status;
    failure_free(&lab.failure);
    int caught = lab.session.signals.caught;
    lab_free(&lab);
    status = command_finish(status);
    if (caught) {
        signal(caught, SIG_DFL);
        raise(caught);
    }
    return status;
}

const Command lab_command = {
    .name = "lab",
    .usage = "VERB [OPTIONS]",
    .summary = "compare variants of a program loop by loop, here or on a cluster",
    .description = "Builds the variants under 'lab' in heddle.yaml, times their outermost loops on "
                   "each dataset,\n"
                   "checks their output, and keeps every run in a database.\n",
    .print_more_help = print_verbs,
    .run = run,
};
