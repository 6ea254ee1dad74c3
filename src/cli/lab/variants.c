// The verbs that deal with variants, and need no database.
#include "base/diagnostic_print.h"
#include "cli/command.h"
#include "cli/lab/lab.h"
#include "lab/sweep/sweep.h"
#include "lab/task/preview.h"
#include "lab/variants/capture.h"
#include "tools/json.h"

static void print_interval(const json_t *place) {
    size_t vectorized = 0;
    JSON_EACH (remark, json_object_get(place, "remarks"))
        vectorized += json_get_flag(remark, "vectorized");
    Text line = {0};
    form_add_text(FORM_TEXT, json_get_text(place, "file"), &line);
    text_print(&line, ":%.0f: note: %s%s\n", json_get_number(place, "line"),
               json_get_text(place, "interval"),
               vectorized ? " is timed, and has vector code" : " is timed");
    lab_print_text(&line);
}

Status lab_build(Lab *lab) {
    const LabConfig *config = &lab->config.lab;
    const char *name = lab->words.count ? *lab->words.items : config->reference.text ?: config->variants.items->name;
    json_object_set_new(lab->request, "reference", json_text(name));
    json_object_set_new(lab->request, "variants", json_pack("[o]", json_text(name)));
    json_t *plan = request_complete(lab->request, &lab->config, &lab->failure)
                       ? plan_make(lab->request, &lab->config, &lab->failure)
                       : NULL;
    Text log = {0}, safe = {0};
    json_t *intervals =
        plan ? variant_preview(&lab->config, plan, name, &log, &lab->failure) : NULL;
    text_add_escaped_lines(&safe, text_string(&log), log.length);
    fputs(text_string(&safe), stderr);
    if (intervals && lab->form == FORM_JSON)
        command_print_json(json_pack("{si so sO}", "schema", 1, "variant", json_text(name),
                                     "intervals", intervals));
    JSON_EACH (place, lab->form == FORM_JSON ? NULL : intervals)
        print_interval(place);
    json_decref(intervals);
    json_decref(plan);
    text_free(&log);
    text_free(&safe);
    return STATUS_CLEAN;
}

Status lab_capture(Lab *lab) {
    const char *entry = variant_capture(&lab->config, *lab->words.items, &lab->rest, lab->folder,
                                        &lab->arena, &lab->failure);
    if (entry && lab->form == FORM_JSON)
        command_print_json(json_pack("{si so}", "schema", 1, "entry", json_text(entry)));
    else if (entry)
        printf("Added to heddle.yaml, under 'variants':\n  %s\n", entry);
    return STATUS_CLEAN;
}

#define NAMES_OF(list) names_of((list)->items, (list)->count, sizeof *(list)->items)

static json_t *names_of(const void *items, size_t count, size_t size) {
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(names,
                              json_text(*(const char *const *)((const char *)items + i * size)));
    return names;
}

Status lab_list(Lab *lab) {
    const LabConfig *config = &lab->config.lab;
    json_t *lists =
        json_pack("{si so so so so so}", "schema", 1, "variants", NAMES_OF(&config->variants),
                  "datasets", NAMES_OF(&config->datasets), "hosts", NAMES_OF(&config->hosts),
                  "reports", NAMES_OF(&config->templates), "imports", NAMES_OF(&config->imports));
    for (void *at = json_object_iter(lists); at && lab->form != FORM_JSON;
         at = json_object_iter_next(lists, at)) {
        JSON_EACH (name, json_object_iter_value(at))
            printf("%-9s %s\n", name_index ? "" : json_object_iter_key(at),
                   json_string_value(name));
    }
    if (lab->form == FORM_JSON)
        command_print_json(json_incref(lists));
    json_decref(lists);
    return STATUS_CLEAN;
}
