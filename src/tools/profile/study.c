// Makes and frees a study.
#include "tools/profile/study.h"

#include "base/file.h"
#include "tools/profile/nesting.h"
#include "tools/profile/records.h"
#include "tools/profile/what_if.h"

#include <unistd.h>

static const char *read_profile(Profile *profile, const ToolRun *run) {
    Text records = {0};
    if (!file_read(run->records, &records))
        text_free(&records);
    const char *failure = profile_read_records(profile, &records);
    text_free(&records);
    return failure;
}

void study_place_the_stop(const ToolRun *run, Result *result) {
    Profile profile = {0};
    read_profile(&profile, run);
    if (profile.unfollowed)
        result->failure = arena_format(&result->arena, "%s", profile.unfollowed);
    Place place = profile.stopped_at;
    if (place.file)
        result->stopped_at =
            (Place){.file = arena_format(&result->arena, "%s", place.file), .line = place.line};
    profile_free(&profile);
}

static void decline(Result *result) {
    result->summary = "none: the program starts threads of its own, which are not profiled";
    result->is_doubtful = true;
    result->json = json_pack("{ss}", "declined", "threads");
}

Study *study_new(const ToolRun *run, Result *result) {
    Study *study = memory_new(sizeof *study);
    *study = (Study){
        .cores = run->cores, .settings = run->settings, .sources.arena = &study->profile.arena};
    const char *failure = read_profile(&study->profile, run);
    if (failure) {
        // In a shared report, the other tools' answer stands.
        if (study->profile.has_threads && run->settings->brief)
            decline(result);
        else
            result->failure = arena_format(&result->arena, "%s", failure);
        result->is_uninstrumented = access(run->records, F_OK) != 0;
        study_free(study);
        return NULL;
    }
    study->insights =
        arena_take(&study->profile.arena, (study->profile.sites.count + 1) * sizeof(Insight));
    nesting_find(study);
    what_if_set_bounds(study);
    return study;
}

// OpenMP has the threads that it would have on the machine, but a team of one shows no parallelism.
void study_add_variables(const ToolSettings *settings, unsigned cores, Arena *arena,
                         Arguments *variables) {
    LIST_ADD(variables, settings->in_time ? "HEDDLE_CLOCK=time" : "HEDDLE_CLOCK=instructions");
    LIST_ADD(variables, arena_format(arena, "OMP_NUM_THREADS=%u", cores > 2 ? cores : 2));
}

void study_free(void *state) {
    Study *study = state;
    sources_free(&study->sources);
    profile_free(&study->profile);
    LIST_FREE(&study->notable);
    LIST_FREE(&study->carried);
    LIST_FREE(&study->advice);
    free(study);
}
