// Makes and frees a study.
#include "tools/profile/study.h"

#include "base/file.h"
#include "events/rank.h"
#include "tools/profile/bandwidth.h"
#include "tools/profile/nesting.h"
#include "tools/profile/ranks.h"
#include "tools/profile/records.h"
#include "tools/profile/what_if.h"
#include "tools/records.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

// The suffixes of the ranks' records. Without ranks there is one, which is empty.
static Arguments list_ranks(const ToolRun *run, Arena *arena) {
    Arguments paths = {0}, suffixes = {0};
    records_list_ranks(run->records, arena, &paths);
    LIST_EACH (path, &paths)
        if ((*path)[strlen(run->records)])
            LIST_ADD(&suffixes, *path + strlen(run->records));
    if (!suffixes.count)
        LIST_ADD(&suffixes, "");
    LIST_FREE(&paths);
    return suffixes;
}

static void add_file(const char *path, Text *all) {
    Text text = {0};
    if (file_read(path, &text))
        text_add_bytes(all, text_string(&text), text.length);
    text_free(&text);
}

void study_read_files(const char *path, const char *rank_suffix, Text *text) {
    add_file(path, text);
    char *own = string_format("%s%s", path, rank_suffix);
    if (*rank_suffix)
        add_file(own, text);
    free(own);
}

static const char *read_profile(Profile *profile, const ToolRun *run, const char *rank_suffix) {
    Text records = {0};
    study_read_files(run->records, rank_suffix, &records);
    const char *failure = profile_read_records(profile, &records);
    text_free(&records);
    return failure;
}

static double time_written(const char *path) {
    struct stat status;
    return stat(path, &status) == 0
               ? (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec
               : 0;
}

// Returns whether the rank's records say where it stopped.
static bool note_stop(const ToolRun *run, const char *rank_suffix, Result *result) {
    Profile profile = {0};
    read_profile(&profile, run, rank_suffix);
    if (profile.unfollowed)
        result->failure = arena_format(&result->arena, "%s", profile.unfollowed);
    Place place = profile.stopped_at;
    if (place.file)
        result->stopped_at =
            (Place){.file = arena_format(&result->arena, "%s", place.file), .line = place.line};
    profile_free(&profile);
    return place.file;
}

// A launcher stops the other ranks once one has failed.
void study_place_the_stop(const ToolRun *run, Result *result) {
    Arena arena = {0};
    Arguments suffixes = list_ranks(run, &arena);
    double earliest = INFINITY;
    LIST_EACH (suffix, &suffixes) {
        double time = time_written(arena_format(&arena, "%s%s", run->records, *suffix));
        if (time < earliest && note_stop(run, *suffix, result))
            earliest = time;
    }
    LIST_FREE(&suffixes);
    arena_free(&arena);
}

static void decline(Result *result) {
    result->summary = "none: the program starts threads of its own, which are not profiled";
    result->is_doubtful = true;
    result->json = json_pack("{ss}", "declined", "threads");
}

static Study *study_of_rank(const ToolRun *run, const char *suffix, Result *result) {
    Study *study = memory_new(sizeof *study);
    *study = (Study){
        .cores = run->cores, .settings = run->settings, .sources.arena = &study->profile.arena};
    study->rank_suffix = arena_format(&study->profile.arena, "%s", suffix);
    study->rank = *suffix ? (unsigned)strtoul(suffix + strlen(RANK_SUFFIX), NULL, 10) : 0;
    const char *failure = read_profile(&study->profile, run, suffix);
    if (failure) {
        // In a shared report, the other tools' answer stands.
        if (study->profile.has_threads && run->settings->brief)
            decline(result);
        else if (*suffix)
            result->failure = arena_format(&result->arena, "in rank %u, %s", study->rank, failure);
        else
            result->failure = arena_format(&result->arena, "%s", failure);
        result->is_uninstrumented = !*suffix && access(run->records, F_OK) != 0;
        study_free(study);
        return NULL;
    }
    study->insights =
        arena_take(&study->profile.arena, (study->profile.sites.count + 1) * sizeof(Insight));
    nesting_find(study);
    what_if_set_bounds(study);
    bandwidth_find(study);
    return study;
}

Study *study_new(const ToolRun *run, Result *result) {
    Arena arena = {0};
    Arguments suffixes = list_ranks(run, &arena);
    Studies ranks = {0};
    for (Study *rank; ranks.count < suffixes.count &&
                      (rank = study_of_rank(run, suffixes.items[ranks.count], result));)
        LIST_ADD(&ranks, rank);
    bool has_all = ranks.count && ranks.count == suffixes.count;
    LIST_FREE(&suffixes);
    arena_free(&arena);
    if (has_all)
        return ranks_join(ranks);
    LIST_EACH (rank, &ranks)
        study_free(*rank);
    LIST_FREE(&ranks);
    return NULL;
}

// OpenMP has the threads that it would have on the machine, but a team of one shows no parallelism.
void study_add_variables(const ToolSettings *settings, unsigned cores, Arena *arena,
                         Arguments *variables) {
    LIST_ADD(variables, settings->in_time ? "HEDDLE_CLOCK=time" : "HEDDLE_CLOCK=instructions");
    LIST_ADD(variables, arena_format(arena, "OMP_NUM_THREADS=%u", cores > 2 ? cores : 2));
}

void study_free(void *state) {
    Study *study = state;
    LIST_EACH (rank, &study->ranks)
        if (*rank != study)
            study_free(*rank);
    LIST_FREE(&study->ranks);
    sources_free(&study->sources);
    profile_free(&study->profile);
    LIST_FREE(&study->notable);
    LIST_FREE(&study->carried);
    LIST_FREE(&study->advice);
    free(study);
}
