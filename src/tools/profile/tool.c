// The profiler's row in the table of tools: a run that measures, and perhaps a second for what-if.
#include "tools/tool.h"

#include "base/file.h"
#include "tools/profile/advice.h"
#include "tools/profile/history.h"
#include "tools/profile/present.h"
#include "tools/profile/second_run.h"
#include "tools/profile/what_if.h"

#include <errno.h>
#include <string.h>

static void write_csv(const Study *study, const char *path, Result *result) {
    Text csv = {0};
    study_to_csv(study, &csv);
    if (!file_write(path, text_string(&csv), csv.length))
        result->failure =
            arena_format(&result->arena, "cannot write '%s': %s", path, strerror(errno));
    text_free(&csv);
}

static void warn_of_unknown_places(const Study *study, Result *result) {
    LIST_EACH (request, &study->settings->what_if) {
        bool found = false;
        LIST_EACH (site, &study->profile.sites)
            found |= what_if_names(*request, site->place);
        if (!found)
            result_add_finding(result, LEVEL_WARNING, (Place){0},
                               "--what-if %s: no call, spawn or loop ran there; --all lists them",
                               *request);
    }
}

static void present(Study *study, Result *result) {
    if (!study->settings->forgets)
        history_compare_and_keep(study);
    result->json = study_to_json(study, &result->arena);
    warn_of_unknown_places(study, result);
    study_describe(study, result);
    if (!study->settings->brief)
        study_tabulate(study, result);
    if (study->settings->csv)
        write_csv(study, study->settings->csv, result);
}

// Part of a run says nothing of the whole: the span may all be in what was still to come.
static void read_run(const ToolRun *run, Result *result) {
    Study *study = *run->state;
    bool is_first = !study;
    if (is_first && !run->finished)
        study_place_the_stop(run, result);
    if (!is_first)
        second_run_read(study, run);
    else if (!run->finished || !(*run->state = study = study_new(run, result)))
        return;
    advice_choose(study);
    LIST_EACH (rank, &study->ranks)
        if (is_first && *rank != study)
            advice_choose(*rank);
    if (!is_first || !second_run_request(study, run))
        present(study, result);
}

const Tool profile_tool = {
    .name = "profile",
    .has_windows = true,
    .add_variables = study_add_variables,
    .read = read_run,
    .free_state = study_free,
};
