// A profile as JSON. docs/profile.md lists the fields.
#include "tools/json.h"
#include "tools/profile/advice.h"
#include "tools/profile/bandwidth.h"
#include "tools/profile/nesting.h"
#include "tools/profile/present.h"
#include "tools/profile/ranks.h"
#include "tools/profile/what_if.h"
#include "tools/profile/wording.h"

enum {
    // A line is listed if it has at least this fraction of the work or of the span.
    LINE_FRACTION = 1000,
};

static json_t *outlook_to_json(const Study *study, Outlook outlook) {
    json_t *object = json_pack("{sf}", "gain", outlook_gain(study, outlook));
    json_set_count(object, "time", (uint64_t)outlook_time(study, outlook));
    json_set_count(object, "work", outlook.work);
    json_set_count(object, "span", outlook.span);
    return object;
}

static json_t *what_if_to_json(const Study *study, const ProfileSite *site) {
    return json_pack("{sb so so}", "exact", study_insight(study, site)->exact, "twice_as_fast",
                     outlook_to_json(study, outlook_if_faster(study, site, 0.5)), "fully_parallel",
                     outlook_to_json(study, outlook_if_parallel(study, site, 0)));
}

static json_t *earlier_to_json(const Earlier *earlier) {
    if (!earlier->known)
        return json_null();
    return json_pack("{sI sI sI sI}", "line", (json_int_t)earlier->line, "count",
                     (json_int_t)earlier->count, "work", (json_int_t)earlier->work, "on_span",
                     (json_int_t)earlier->on_span);
}

static json_t *name_site(json_t *row, const ProfileSite *site) {
    json_object_set_new(row, "kind", json_string(site_kind_name(site->kind)));
    json_object_set_new(row, "function", json_text(site->function));
    json_object_set_new(row, "callee", json_text(site_callee_name(site)));
    return row;
}

static json_t *memory_to_json(const Study *study, const ProfileSite *loop) {
    if (!loop)
        return json_null();
    json_t *object = json_set_place(json_object(), loop->place);
    json_set_count(object, "footprint", study_insight(study, loop)->footprint);
    json_object_set_new(object, "bytes_per_instruction",
                        json_real(bandwidth_bytes_per_instruction(study, loop)));
    return object;
}

static json_t *site_to_json(const Study *study, const ProfileSite *site) {
    json_t *row = name_site(json_set_place(json_object(), site->place), site);
    if (site->kind == SITE_CALL)
        json_object_set_new(row, "inlined", json_boolean(site->inlined));
    json_set_count(row, "count", site->count);
    json_set_count(row, "count_on_span", site->count_on_span);
    if (site_is_loop(site))
        json_set_count(row, "iterations", site->iterations);
    if (site->kind == SITE_LOOP)
        json_object_set_new(row, "imbalance", json_real(site->imbalance));
    if (site->threads)
        json_set_count(row, "threads", site->threads);
    json_set_count(row, "work", site->work);
    json_set_count(row, "span", site->span);
    json_set_count(row, "on_span", site->on_span);
    json_set_count(row, "local_work", site->local_work);
    json_set_count(row, "local_span", site->local_span);
    json_set_count(row, "timed", site->timed);
    json_object_set_new(row, "parallelism", json_real(profile_parallelism(site->work, site->span)));
    json_object_set_new(row, "memory_bound", memory_to_json(study, bandwidth_limit(study, site)));
    json_set_count(row, "slack", what_if_slack(study, site));
    json_object_set_new(row, "what_if", what_if_to_json(study, site));
    json_object_set_new(row, "previous", earlier_to_json(&study_insight(study, site)->earlier));
    return row;
}

static json_t *sites_to_json(const Study *study) {
    json_t *rows = json_array();
    LIST_EACH (site, &study->profile.sites)
        json_array_append_new(rows, site_to_json(study, site));
    return rows;
}

static json_t *lines_to_json(const Profile *profile) {
    json_t *rows = json_array();
    LIST_EACH (line, &profile->lines) {
        if (line->work <= profile->work / LINE_FRACTION &&
            line->on_span <= profile->span / LINE_FRACTION)
            continue;
        json_t *row = json_set_place(json_object(), line->place);
        json_set_count(row, "work", line->work);
        json_set_count(row, "on_span", line->on_span);
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *path_to_json(const Study *study) {
    json_t *rows = json_array();
    CriticalPath path = study_critical_path(study);
    LIST_EACH (step, &path) {
        if (step->on_span <= study->profile.span / LINE_FRACTION)
            break;
        json_t *row = json_set_place(json_object(), step->place);
        json_object_set_new(row, "callee", json_text(step->callee));
        json_set_count(row, "on_span", step->on_span);
        json_array_append_new(rows, row);
    }
    LIST_FREE(&path);
    return rows;
}

static json_t *locks_to_json(const Profile *profile) {
    json_t *rows = json_array();
    LIST_EACH (lock, &profile->locks) {
        json_t *row = json_set_place(json_object(), lock->place);
        json_set_count(row, "count", lock->count);
        json_set_count(row, "held", lock->held);
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *advice_to_json(Study *study, const Advice *advice, Arena *arena) {
    json_t *row = json_set_place(json_object(), advice->place);
    json_object_set_new(row, "strategy", json_string(strategy_name(advice_strategy(advice))));
    json_object_set_new(row, "title", json_text(advice_title(advice, arena)));
    json_object_set_new(row, "why", json_text(advice_reason(study, advice, arena)));
    json_object_update_new(row, outlook_to_json(study, advice->outlook));
    json_object_set_new(row, "exact", json_boolean(advice_is_exact(study, advice)));
    if (advice->scope != advice->site && site_is_loop(advice->scope))
        json_object_set_new(row, "loop", json_set_place(json_object(), advice->scope->place));
    json_object_set_new(row, "memory_bound",
                        memory_to_json(study, advice_memory_limit(study, advice)));
    if (advice->clause.text)
        json_object_set_new(
            row, "clause",
            json_set_place(json_pack("{so}", "text", json_text(advice->clause.text)),
                           advice->clause.directive));
    return advice->site ? name_site(row, advice->site) : row;
}

// The figures after a change are always the limiting rank's, like the rest of the document.
static json_t *merged_advice_to_json(const Study *study, const MergedAdvice *merged, Arena *arena) {
    json_t *row = advice_to_json(merged->study, merged->advice, arena);
    if (!study->ranks.count)
        return row;
    if (merged->study != study)
        json_object_update_new(row, outlook_to_json(study, outlook_now(study)));
    json_t *ranks = json_array();
    LIST_EACH (rank, &study->ranks) {
        const Advice *own = ranks_find_advice(*rank, merged->advice);
        if (own)
            json_array_append_new(
                ranks, json_pack("{si sf}", "rank", (int)(*rank)->rank, "gain", own->gain));
    }
    json_object_set_new(row, "ranks", ranks);
    json_object_set_new(row, "run_gain", json_real(merged->run_gain));
    return row;
}

static void set_ranks(json_t *object, const Study *study) {
    json_t *rows = json_array();
    LIST_EACH (rank, &study->ranks) {
        const Profile *profile = &(*rank)->profile;
        json_t *row = json_pack("{si sf}", "rank", (int)(*rank)->rank, "parallelism",
                                profile_parallelism(profile->work, profile->span));
        json_set_count(row, "work", profile->work);
        json_set_count(row, "span", profile->span);
        json_set_count(row, "time", (uint64_t)outlook_time(*rank, outlook_now(*rank)));
        json_array_append_new(rows, row);
    }
    json_set_count(object, "rank", study->rank);
    json_object_set_new(object, "ranks", rows);
}

static void set_totals(json_t *object, const Study *study) {
    const Profile *profile = &study->profile;
    json_set_count(object, "work", profile->work);
    json_set_count(object, "span", profile->span);
    json_set_count(object, "burdened_span", profile->burdened_span);
    json_object_set_new(object, "parallelism",
                        json_real(profile_parallelism(profile->work, profile->span)));
    json_set_count(object, "timed", profile->timed);
    json_set_count(object, "locked", profile->locked);
    Speedup speedup = profile_speedup(profile, study->cores);
    json_object_set_new(object, "speedup",
                        json_pack("{si sf sf sf}", "cores", (int)study->cores, "least",
                                  speedup.least, "most", speedup.most, "burdened",
                                  speedup.burdened));
    json_set_count(object, "time", (uint64_t)outlook_time(study, outlook_now(study)));
    json_object_set_new(object, "previous",
                        study->earlier.known
                            ? json_pack("{sI sI}", "work", (json_int_t)study->earlier.work, "span",
                                        (json_int_t)study->earlier.span)
                            : json_null());
}

json_t *study_to_json(Study *study, Arena *arena) {
    const Profile *profile = &study->profile;
    json_t *object = json_pack("{ss}", "unit", profile->in_time ? "nanoseconds" : "instructions");
    set_totals(object, study);
    json_object_set_new(object, "memory_bound",
                        memory_to_json(study, bandwidth_limit(study, NULL)));
    if (study->ranks.count)
        set_ranks(object, study);
    json_t *advice = json_array();
    AllAdvice all = ranks_merge_advice(study);
    LIST_EACH (merged, &all)
        json_array_append_new(advice, merged_advice_to_json(study, merged, arena));
    LIST_FREE(&all);
    json_object_set_new(object, "advice", advice);
    json_object_set_new(object, "critical_path", path_to_json(study));
    json_object_set_new(object, "outside_sites",
                        json_pack("{sI sI}", "local_work", (json_int_t)profile->outside_work,
                                  "local_span", (json_int_t)profile->outside_span));
    json_object_set_new(object, "sites", sites_to_json(study));
    json_object_set_new(object, "lines", lines_to_json(profile));
    json_object_set_new(object, "locks", locks_to_json(profile));
    return object;
}
