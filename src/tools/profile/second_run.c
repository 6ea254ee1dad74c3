// Chooses the sites for the second run, writes its plan and reads its answers.
#include "tools/profile/second_run.h"

#include "base/file.h"
#include "tools/profile/nesting.h"
#include "tools/profile/what_if.h"
#include "tools/profile/wording.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MOST_CARRIED = 16,
};

// The least gain that a span of nothing must promise, for the run to be worth its time.
static const double least_gain = 1.02;
// The two runs did the same if their work differs by no more than this, besides what was timed.
static const double tolerance = 0.1;

// Code that is no call of its own has only counts of instructions, which are not times.
static bool can_carry(const Study *study, const ProfileSite *site) {
    bool is_counted = site->inlined || site->kind == SITE_SERIAL_LOOP;
    return !study_insight(study, site)->exact && (site_is_parallel(site) || site->code.count) &&
           !(is_counted && study->profile.in_time);
}

static void carry(Study *study, const ProfileSite *site) {
    if (!site || study->carried.count == MOST_CARRIED || !can_carry(study, site))
        return;
    LIST_EACH (carried, &study->carried)
        if (*carried == site)
            return;
    LIST_ADD(&study->carried, site);
}

static void carry_longest_on_span(Study *study) {
    for (uint64_t above = UINT64_MAX; above && study->carried.count < MOST_CARRIED;) {
        uint64_t longest = 0;
        LIST_EACH (site, &study->notable)
            if ((*site)->on_span < above && (*site)->on_span > longest)
                longest = (*site)->on_span;
        LIST_EACH (site, &study->notable)
            if ((*site)->on_span == longest)
                carry(study, *site);
        above = longest;
    }
}

static bool is_worth_running(const Study *study) {
    const ToolSettings *settings = study->settings;
    if (settings->once)
        return false;
    if (settings->all || settings->what_if.count)
        return true;
    Outlook spanless = outlook_now(study);
    spanless.span = spanless.burden = 0;
    return outlook_gain(study, spanless) >= least_gain && (study->advice.count || !settings->brief);
}

static void choose_sites(Study *study) {
    LIST_EACH (site, &study->profile.sites)
        if (what_if_is_asked(study, site))
            carry(study, site);
    LIST_EACH (advice, &study->advice)
        carry(study, advice->scope);
    carry_longest_on_span(study);
}

static bool is_directly_in(const Study *study, const ProfileSite *outer, const ProfileSite *site) {
    if (outer->kind == SITE_SERIAL_LOOP)
        return nesting_in_loop(study, outer, site);
    return outer->inlined && strcmp(outer->callee, site->function) == 0;
}

// With no frame between them, though there may be inlined calls.
static bool is_written_in(const Study *study, const ProfileSite *outer, const ProfileSite *site) {
    if (is_directly_in(study, outer, site))
        return true;
    if (outer->kind != SITE_SERIAL_LOOP && !outer->inlined)
        return false;
    LIST_EACH (call, &study->notable)
        if ((*call)->inlined && is_directly_in(study, *call, site) &&
            nesting_holds(study, outer, *call))
            return true;
    return false;
}

static void add_to_plan(Text *plan, const Study *study, size_t index) {
    const ProfileSite *carried = study->carried.items[index];
    if (!site_is_parallel(carried))
        LIST_EACH (range, &carried->code)
            text_print(plan, "code %zu %" PRIu64 " %" PRIu64 "\n", index, range->low, range->high);
    LIST_EACH (site, &study->profile.sites)
        if (site_is_parallel(site) && (site == carried || is_written_in(study, carried, site)))
            text_print(plan, "%s %zu %u %s\n", site_kind_name(site->kind), index, site->place.line,
                       basename(site->place.file));
}

// Files whose names start as the records' do are removed before each run.
static const char *plan_path(Study *study, const ToolRun *run) {
    const char *name = basename(run->records);
    return arena_format(&study->profile.arena, "%.*splan-for-%s", (int)(name - run->records),
                        run->records, name);
}

bool second_run_request(Study *study, const ToolRun *run) {
    if (is_worth_running(study))
        choose_sites(study);
    if (!study->carried.count)
        return false;
    Arena *arena = &study->profile.arena;
    const char *path = plan_path(study, run);
    Text plan = {0};
    for (size_t i = 0; i < study->carried.count; i++)
        add_to_plan(&plan, study, i);
    bool written = file_write(path, text_string(&plan), plan.length);
    text_free(&plan);
    if (written)
        *run->rerun = (Rerun){
            .purpose = "what-if",
            .environment = {arena_format(arena, "HEDDLE_ALTERNATIVES=%s", path)},
            .optional = true,
        };
    return written;
}

typedef struct {
    uint64_t work, span;
    uint64_t saved[MOST_CARRIED][2]; // from the span: if halved, and if gone
} Answers;

// Those of several programs add up, as their profiles do.
static Answers parse_answers(const char *text) {
    Answers answers = {0};
    for (char *next = (char *)text; *next == 'w' || *next == 's'; next += *next == '\n') {
        bool is_whole = *next == 'w';
        next += strcspn(next, " ");
        uint64_t index = is_whole ? 0 : strtoull(next, &next, 10) % MOST_CARRIED;
        *(is_whole ? &answers.work : &answers.saved[index][0]) += strtoull(next, &next, 10);
        *(is_whole ? &answers.span : &answers.saved[index][1]) += strtoull(next, &next, 10);
    }
    return answers;
}

static bool agrees(const Profile *profile, const Answers *answers) {
    double allowed =
        profile->in_time ? INFINITY : tolerance * (double)profile->work + (double)profile->timed;
    return answers->span && fabs((double)answers->work - (double)profile->work) <= allowed;
}

// As a share of that run's span, since timed calls may have made it differ.
static uint64_t span_after(const Profile *profile, const Answers *answers, uint64_t saved) {
    double share = fmin((double)saved / (double)answers->span, 1);
    return profile->span - (uint64_t)(share * (double)profile->span + 0.5);
}

void second_run_read(Study *study, const ToolRun *run) {
    Text text = {0};
    const Profile *profile = &study->profile;
    if (run->finished)
        study_read_files(arena_format(&study->profile.arena, "%s.answers", plan_path(study, run)),
                         study->rank_suffix, &text);
    Answers answers = parse_answers(text_string(&text));
    text_free(&text);
    study->second_run_failed = !agrees(profile, &answers);
    for (size_t i = 0; i < study->carried.count && !study->second_run_failed; i++) {
        Insight *insight = study_insight(study, study->carried.items[i]);
        insight->span_if_halved = span_after(profile, &answers, answers.saved[i][0]);
        insight->span_if_gone = span_after(profile, &answers, answers.saved[i][1]);
        insight->exact = true;
    }
}
