#include "project/events.h"

#include "project/mirror/tree.h"
#include "project/result_json.h"
#include "tools/json.h"

json_t *event_from_queue(const char *queue) {
    return json_pack("{ss so}", "event", "queued", "queue", json_text(queue));
}

json_t *event_from_stage(const Analysis *analysis, Stage stage, const Trial *trial) {
    const Text *log = &analysis->build_log;
    switch (stage) {
    case STAGE_BUILDING:
        return json_pack("{ss sf}", "event", "building", "at", (double)stamp_now() * 1e-9);
    case STAGE_BUILT:
        return json_pack("{ss so}", "event", "built", "log", json_bytes(log->bytes, log->length));
    case STAGE_RUNNING:
        return json_pack("{ss so}", "event", "running", "purpose", json_text(trial->purpose));
    case STAGE_FOUND:
        return json_pack("{ss so}", "event", "found", "result",
                         result_to_json(trial, &(Failure){0}));
    default:
        return NULL;
    }
}

json_t *event_from_output(Stream stream, const char *bytes, size_t length) {
    return json_pack("{ss sb so}", "event", "output", "errors", stream == STREAM_ERRORS, "bytes",
                     json_bytes(bytes, length));
}

json_t *event_from_end(const Analysis *analysis, const Failure *refusal) {
    json_t *trials = json_array();
    LIST_EACH (trial, &analysis->trials)
        json_array_append_new(trials, json_pack("{sb so so}", "ran", trial->ran, "purpose",
                                                json_text(trial->purpose), "result",
                                                result_to_json(trial, &trial->failure)));
    return json_pack("{ss si so so}", "event", "done", "runs", (int)analysis->runs, "refusal",
                     failure_to_json(refusal), "trials", trials);
}

static void apply_end(const json_t *event, Analysis *analysis, Failure *refusal) {
    Arena *arena = &analysis->arena;
    analysis->runs = (unsigned)json_integer_value(json_object_get(event, "runs"));
    failure_from_json(refusal, json_object_get(event, "refusal"), arena);
    for (size_t i = 0; i < analysis->trials.count; i++) {
        Trial *trial = &analysis->trials.items[i];
        const json_t *object = json_array_get(json_object_get(event, "trials"), i);
        const json_t *result = json_object_get(object, "result");
        trial->ran = json_get_flag(object, "ran");
        trial->purpose = arena_format(arena, "%s", json_get_text(object, "purpose"));
        result_from_json(&trial->result, result);
        failure_from_json(&trial->failure, json_object_get(result, "failure"), arena);
    }
}

void event_apply(const json_t *event, Analysis *analysis, Failure *refusal) {
    if (json_says(event, "event", "building")) {
        analysis->on_stage(analysis, STAGE_BUILDING, NULL);
    } else if (json_says(event, "event", "built")) {
        text_free(&analysis->build_log);
        json_get_bytes(event, "log", &analysis->build_log);
        analysis->on_stage(analysis, STAGE_BUILT, NULL);
    } else if (json_says(event, "event", "running")) {
        analysis->on_stage(analysis, STAGE_RUNNING,
                           &(Trial){.purpose = json_get_text(event, "purpose")});
    } else if (json_says(event, "event", "found")) {
        Trial trial = {0};
        result_from_json(&trial.result, json_object_get(event, "result"));
        analysis->on_stage(analysis, STAGE_FOUND, &trial);
        result_free(&trial.result);
    } else if (json_says(event, "event", "output")) {
        Text bytes = {0};
        json_get_bytes(event, "bytes", &bytes);
        analysis->on_output(analysis,
                            json_get_flag(event, "errors") ? STREAM_ERRORS : STREAM_OUTPUT,
                            text_string(&bytes), bytes.length);
        text_free(&bytes);
    } else if (json_says(event, "event", "done")) {
        apply_end(event, analysis, refusal);
    }
}
