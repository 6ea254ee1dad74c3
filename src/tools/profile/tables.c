// The tables under a profile's advice. Each says what its percentages are of, and what they add up
// to.
#include "tools/profile/bandwidth.h"
#include "tools/profile/nesting.h"
#include "tools/profile/present.h"
#include "tools/profile/what_if.h"
#include "tools/profile/wording.h"

#include <string.h>

enum {
    PATH_ROWS = 5,
    SITE_ROWS = 8,
    RANK_ROWS = 16,
    LEAST_FRACTION = 50, // of the work or the span, for a row to be shown
    LOOP_FRACTION = 10,  // of the work, for a parallel loop to be shown in more detail
};

static int longest_first(const void *left, const void *right) {
    const PathStep *one = left, *other = right;
    if (one->on_span != other->on_span)
        return one->on_span < other->on_span ? 1 : -1;
    int order = strcmp(one->place.file, other->place.file);
    return order ? order : COMPARE(one->place.line, other->place.line);
}

// What a library calls back is local to the call too, but has lines of its own.
static uint64_t span_without_lines(const ProfileSite *site) {
    if (!site->foreign || site_is_loop(site))
        return 0;
    double share = site->timed && site->timed < site->local_work
                       ? (double)site->timed / (double)site->local_work
                       : 1;
    return (uint64_t)(share * (double)site->local_span);
}

// Short strands are not traced to their lines, but their sites are known.
static bool lines_explain_span(const Profile *profile) {
    uint64_t explained = 0;
    LIST_EACH (line, &profile->lines)
        explained += line->on_span;
    LIST_EACH (site, &profile->sites)
        explained += span_without_lines(site);
    return explained >= profile->span / 2;
}

static uint64_t span_as_step(const ProfileSite *site, bool by_lines) {
    if (site->kind == SITE_SERIAL_LOOP || site->kind == SITE_REGION)
        return 0;
    return by_lines ? span_without_lines(site) : site->local_span;
}

CriticalPath study_critical_path(const Study *study) {
    CriticalPath path = {0};
    bool by_lines = lines_explain_span(&study->profile);
    LIST_EACH (line, &study->profile.lines)
        if (by_lines && line->on_span)
            LIST_ADD(&path, (PathStep){line->place, NULL, line->on_span});
    LIST_EACH (site, &study->profile.sites)
        if (span_as_step(site, by_lines))
            LIST_ADD(&path,
                     (PathStep){site->place, site_callee_name(site), span_as_step(site, by_lines)});
    LIST_SORT(&path, longest_first);
    return path;
}

// Without its folder, if no other file has the same name.
static const char *short_place(const Study *study, Arena *arena, Place place) {
    const char *name = basename(place.file);
    LIST_EACH (site, &study->profile.sites)
        if (strcmp(basename(site->place.file), name) == 0 &&
            strcmp(site->place.file, place.file) != 0)
            return word_place(arena, place);
    return word_place(arena, (Place){.file = name, .line = place.line});
}

static void add_path_row(Study *study, Result *result, Table *table, const PathStep *step) {
    Arena *arena = &result->arena;
    const char *text = sources_line(&study->sources, step->place).text;
    text += strspn(text, " \t");
    result_add_row(result, table, step->place,
                   (const char *[]){
                       word_share(arena, step->on_span, study->profile.span),
                       short_place(study, arena, step->place),
                       step->callee ? arena_format(arena, "in %s: %s", step->callee, text) : text});
}

static void tabulate_path(Study *study, Result *result) {
    uint64_t span = study->profile.span, shown = 0;
    CriticalPath path = study_critical_path(study);
    size_t rows = 0;
    while (rows < path.count &&
           (study->settings->all ||
            (rows < PATH_ROWS && path.items[rows].on_span >= span / LEAST_FRACTION)))
        rows++;
    Table *table =
        rows ? result_add_table(result, "Critical path: each line's share of the span", "rls")
             : NULL;
    for (size_t i = 0; i < rows; i++) {
        add_path_row(study, result, table, &path.items[i]);
        shown += path.items[i].on_span;
    }
    if (rows && shown + span / 100 < span)
        result_add_row(
            result, table, (Place){0},
            (const char *[]){word_share(&result->arena, span - shown, span), "the rest", ""});
    LIST_FREE(&path);
}

typedef struct {
    LIST(const ProfileSite *) sites;
    bool has_slack, has_change, has_bounds, has_doubts;
} Selection;

static const char *change_of(const Study *study, const ProfileSite *site, Arena *arena) {
    if (!study->earlier.known)
        return "";
    return word_change(arena, study_insight(study, site)->earlier.work, site->work);
}

static bool is_large(const Profile *profile, const ProfileSite *site) {
    return site->work >= profile->work / LEAST_FRACTION ||
           site->on_span >= profile->span / LEAST_FRACTION;
}

static bool is_advised(const Study *study, const ProfileSite *site) {
    LIST_EACH (advice, &study->advice)
        if (advice->site == site)
            return true;
    return false;
}

static bool is_among_heaviest(const Study *study, const ProfileSite *site) {
    for (size_t i = 0; i < study->notable.count && i < SITE_ROWS; i++)
        if (study->notable.items[i] == site)
            return true;
    return false;
}

static bool is_shown(const Study *study, const ProfileSite *site) {
    return study->settings->all || site->kind == SITE_REGION || what_if_is_asked(study, site) ||
           (is_large(&study->profile, site) &&
            (is_among_heaviest(study, site) || is_advised(study, site)));
}

static Selection select_sites(const Study *study, Arena *arena) {
    Selection selection = {.has_slack = study->profile.span < study->profile.work};
    LIST_EACH (site, &study->profile.sites) {
        if (!is_shown(study, site))
            continue;
        LIST_ADD(&selection.sites, site);
        selection.has_change |= *change_of(study, site, arena) != 0;
        selection.has_bounds |= !study_insight(study, site)->exact;
        selection.has_doubts |= bandwidth_limit(study, site) != NULL;
    }
    return selection;
}

static const char *label_of(Arena *arena, const ProfileSite *site) {
    static const char *const words[] = {
        [SITE_CALL] = "call",           [SITE_SPAWN] = "spawn",   [SITE_LOOP] = "parallel loop",
        [SITE_SERIAL_LOOP] = "loop in", [SITE_REGION] = "region", [SITE_TEAM] = "omp parallel",
    };
    if (site->construct)
        return site->construct;
    if (site->kind == SITE_LOOP)
        return words[site->kind];
    return arena_format(arena, "%s %s", words[site->kind],
                        site_is_loop(site) ? site->function : site_callee_name(site));
}

static void add_site_row(const Study *study, Result *result, Table *table, const ProfileSite *site,
                         const Selection *selection) {
    const Profile *profile = &study->profile;
    Arena *arena = &result->arena;
    const char *mark = !study_insight(study, site)->exact ? "*" : selection->has_bounds ? " " : "";
    double faster = outlook_gain(study, outlook_if_faster(study, site, 0.5));
    double parallel = outlook_gain(study, outlook_if_parallel(study, site, 0));
    const char *slack = word_share(arena, what_if_slack(study, site), profile->span);
    const char *doubt = bandwidth_limit(study, site) ? "?" : selection->has_doubts ? " " : "";
    const char *cells[] = {
        short_place(study, arena, site->place),
        label_of(arena, site),
        word_count(arena, site->count),
        word_share(arena, site->work, profile->work),
        word_share(arena, site->local_work, profile->work),
        word_share(arena, site->on_span, profile->span),
        selection->has_slack ? arena_format(arena, "%s%s", slack, mark) : "",
        arena_format(arena, "%s×", word_gain(arena, faster)),
        arena_format(arena, "%s×%s", word_gain(arena, parallel), doubt),
        change_of(study, site, arena),
    };
    result_add_row(result, table, site->place, cells);
}

static void explain(Table *table, const char *term, const char *text) {
    LIST_ADD(&table->notes, (Note){term, text});
}

static void add_key(const Study *study, Result *result, Table *table, const Selection *selection) {
    const char *cores = word_cores(&result->arena, study->cores);
    explain(table, "work, span",
            "its share of the program's, with all that it calls: sites nest, so sums pass 100%");
    explain(table, "own", "its share of the program's work, without what it calls");
    if (selection->has_slack)
        explain(table, "slack", "how much of the span it can shed before another path is longest");
    explain(table, "if ...",
            arena_format(&result->arena,
                         "the program's gain on %s if it took half as long, or had no span",
                         cores));
    if (selection->has_doubts)
        explain(table, "?", "probably less, since it is probably bound by memory");
    if (selection->has_change)
        explain(table, "change", "in its work, since the last run");
    if (selection->has_bounds)
        explain(table, "*",
                study->second_run_failed
                    ? "at most, and so are its gains: a second run failed, or did other work"
                    : "at most, and so are its gains; --what-if FILE:LINE finds them exactly");
}

static Table *begin_loops(Result *result) {
    Table *table = result_add_table(result, "Parallel loops", "lrrr");
    table->has_heading = true;
    result_add_row(result, table, (Place){0},
                   (const char *[]){"", "iterations", "parallelism", "imbalance"});
    explain(table, "imbalance", "the work of its heaviest iteration, over that of the average one");
    return table;
}

static void tabulate_loops(const Study *study, const Selection *selection, Result *result) {
    Arena *arena = &result->arena;
    Table *table = NULL;
    LIST_EACH (each, &selection->sites) {
        const ProfileSite *loop = *each;
        if (loop->kind != SITE_LOOP ||
            (!study->settings->all && loop->work < study->profile.work / LOOP_FRACTION))
            continue;
        table = table ? table : begin_loops(result);
        result_add_row(
            result, table, loop->place,
            (const char *[]){short_place(study, arena, loop->place),
                             word_count(arena, loop->iterations),
                             word_ratio(arena, profile_parallelism(loop->work, loop->span)),
                             word_ratio(arena, loop->imbalance)});
    }
}

static void tabulate_sites(const Study *study, Result *result) {
    Selection selection = select_sites(study, &result->arena);
    if (selection.sites.count) {
        Table *table = result_add_table(result, "Sites: calls, spawns and loops", "llrrrrrrrr");
        table->has_heading = true;
        const char *slack = selection.has_bounds ? "slack " : "slack";
        result_add_row(result, table, (Place){0},
                       (const char *[]){"", "", "runs", "work", "own", "span",
                                        selection.has_slack ? slack : "", "if halved",
                                        "if parallel", selection.has_change ? "change" : ""});
        LIST_EACH (site, &selection.sites)
            add_site_row(study, result, table, *site, &selection);
        add_key(study, result, table, &selection);
    }
    tabulate_loops(study, &selection, result);
    LIST_FREE(&selection.sites);
}

static double time_of(const Study *rank) {
    return outlook_time(rank, outlook_now(rank));
}

static bool is_among_slowest(const Study *study, const Study *rank) {
    size_t slower = 0;
    LIST_EACH (other, &study->ranks)
        slower += time_of(*other) > time_of(rank) ||
                  (time_of(*other) == time_of(rank) && (*other)->rank < rank->rank);
    return slower < RANK_ROWS;
}

static void tabulate_ranks(const Study *study, Result *result) {
    if (!study->ranks.count)
        return;
    Arena *arena = &result->arena;
    bool shows_all = study->settings->all || study->ranks.count <= RANK_ROWS;
    Table *table = result_add_table(result, shows_all ? "Ranks" : "The slowest ranks", "rrrrrl");
    table->has_heading = true;
    result_add_row(result, table, (Place){0},
                   (const char *[]){"rank", "work", "span", "parallelism", "time", ""});
    LIST_EACH (rank, &study->ranks) {
        const Profile *profile = &(*rank)->profile;
        const char *(*word)(Arena *, uint64_t) = profile->in_time ? word_duration : word_count;
        if (shows_all || is_among_slowest(study, *rank))
            result_add_row(
                result, table, (Place){0},
                (const char *[]){
                    word_number(arena, (*rank)->rank), word(arena, profile->work),
                    word(arena, profile->span),
                    word_ratio(arena, profile_parallelism(profile->work, profile->span)),
                    word_share(arena, (uint64_t)time_of(*rank), (uint64_t)time_of(study)),
                    *rank == study ? "limits the run" : ""});
    }
    explain(table, "time",
            arena_format(arena, "on %s of its own, as a share of the slowest rank's",
                         word_cores(arena, study->cores)));
}

void study_tabulate(Study *study, Result *result) {
    tabulate_ranks(study, result);
    tabulate_path(study, result);
    tabulate_sites(study, result);
}
