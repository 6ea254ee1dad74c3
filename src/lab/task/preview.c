#include "lab/task/preview.h"

#include "lab/task/notes.h"
#include "tools/json.h"
#include "trace/rules.h"

static json_t *list_intervals(Entrant *entrant) {
    json_t *notes = notes_read(entrant), *intervals = json_array();
    JSON_EACH (place, json_object_get(notes, "places")) {
        SensorName name = {json_get_text(place, "interval"), json_get_text(place, "file"),
                           (unsigned)json_get_number(place, "line")};
        json_object_del(place, "siblings");
        if (sensor_rule(entrant->rules, name) == '+')
            json_array_append(intervals, place);
    }
    json_decref(notes);
    return intervals;
}

static Entrant entrant_for(const Track *track, const char *name) {
    return (Entrant){track, LAB_FIND(&track->config->lab.variants, name),
                     .kit = json_object_get(json_object_get(track->plan, "kits"), name)};
}

static void clear_away(Entrant *entrant, Track *track, Failure *failure) {
    // Its name may live in the build.
    if (failure->place.file && failure->place.file != track->config->path)
        failure->place = (Place){0};
    entrant_free(entrant);
    track_close(track);
}

json_t *variant_preview(const Config *config, const json_t *plan, const char *name, Text *log,
                        Failure *failure) {
    Track track = {config, plan, .dataset = config->lab.datasets.items};
    Entrant entrant = entrant_for(&track, name);
    json_t *intervals = track_open(&track, failure) && entrant_build(&entrant, failure)
                            ? list_intervals(&entrant)
                            : NULL;
    if (intervals)
        text_add(log, text_string(&entrant.build->trial.warnings));
    clear_away(&entrant, &track, failure);
    return intervals;
}

// Under another name it has its own mirror, and the build that sweeps use is left as it is.
static Variant with_debug_information(const Variant *variant, Arena *arena) {
    Variant copy = *variant;
    copy.name = arena_format(arena, "%s -g", variant->name);
    copy.flags.text = arena_format(arena, "%s -g", variant->flags.text ?: "");
    return copy;
}

bool variant_run_once(const Config *config, const json_t *plan, const SingleRun *run,
                      Failure *failure) {
    Track track = {config, plan, LAB_FIND(&config->lab.datasets, run->dataset),
                   .workers = run->workers};
    Entrant entrant = entrant_for(&track, run->variant);
    Variant with_lines = with_debug_information(entrant.variant, &entrant.arena);
    entrant.variant = &with_lines;
    if (track_open(&track, failure) && entrant_build(&entrant, failure)) {
        entrant.build->launcher = &run->launcher;
        Outcome outcome = entrant_run(&entrant);
        *failure = outcome.failure;
        outcome.failure = (Failure){0};
        outcome_free(&outcome);
    }
    clear_away(&entrant, &track, failure);
    return !failure->kind;
}
