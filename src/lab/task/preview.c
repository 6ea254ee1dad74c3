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

json_t *variant_preview(const Config *config, const json_t *plan, const char *name, Text *log,
                        Failure *failure) {
    Track track = {config, plan, .dataset = config->lab.datasets.items};
    Entrant entrant = {&track, LAB_FIND(&config->lab.variants, name),
                       .kit = json_object_get(json_object_get(plan, "kits"), name)};
    json_t *intervals = track_open(&track, failure) && entrant_build(&entrant, failure)
                            ? list_intervals(&entrant)
                            : NULL;
    if (intervals)
        text_add(log, text_string(&entrant.build->trial.warnings));
    // Its name may live in the build.
    if (failure->place.file && failure->place.file != config->path)
        failure->place = (Place){0};
    entrant_free(&entrant);
    track_close(&track);
    return intervals;
}
