// `heddle lab trace`: one run of a variant, as the lab builds and starts it, under the tracer.
#include "base/diagnostic_print.h"
#include "cli/command.h"
#include "cli/lab/lab.h"
#include "cli/report.h"
#include "lab/sweep/sweep.h"
#include "lab/task/preview.h"
#include "project/document.h"
#include "project/root.h"
#include "tools/json.h"
#include "tools/next_step.h"
#include "trace/shelf.h"

static json_t *make_plan(Lab *lab, const char *name) {
    json_object_set_new(lab->request, "reference", json_text(name));
    json_object_set_new(lab->request, "variants", json_pack("[o]", json_text(name)));
    if (lab->query.datasets.count)
        json_object_set_new(lab->request, "datasets",
                            json_pack("[o]", json_text(*lab->query.datasets.items)));
    return request_complete(lab->request, &lab->config, &lab->failure)
               ? plan_make(lab->request, &lab->config, &lab->failure)
               : NULL;
}

// Of the sweep that the request would make, on its first dataset and with its most workers.
static bool record(Lab *lab, const json_t *plan, const Trial *trial) {
    SingleRun run = {
        .variant = trial->settings.trace.title,
        .dataset = json_string_value(json_array_get(json_object_get(lab->request, "datasets"), 0)),
    };
    JSON_EACH (count, json_object_get(lab->request, "workers"))
        if (json_integer_value(count) > run.workers)
            run.workers = (unsigned)json_integer_value(count);
    trial->tool->add_launcher(&trial->settings, NULL, &lab->arena, &run.launcher);
    bool ran = variant_run_once(&lab->config, plan, &run, &lab->failure);
    LIST_FREE(&run.launcher);
    return ran;
}

static void present(Lab *lab, const Analysis *analysis) {
    if (lab->form == FORM_JSON)
        return command_print_json(document_from_analysis(analysis, &lab->failure));
    Text text = {0};
    Arguments words = {0};
    LIST_ADD(&words, "open");
    report_format(&text, analysis, lab->form == FORM_COLOR);
    text_add_char(&text, '\n');
    next_step_format(&text, "see the timeline", &words, lab->form == FORM_COLOR);
    lab_print_text(&text);
    LIST_FREE(&words);
}

static void trace_variant(Lab *lab, const json_t *plan, const char *folder) {
    Analysis analysis = {.config = &lab->config};
    analysis_add_tool(&analysis, tool_find("trace"), "trace");
    Trial *trial = analysis.trials.items;
    trial->settings.trace =
        (TraceSettings){shelf_make_room(folder, &lab->arena), .title = *lab->words.items};
    if ((trial->ran = record(lab, plan, trial)))
        trial->tool->read(&(ToolRun){.finished = true, .settings = &trial->settings},
                          &trial->result);
    if (trial->result.failure)
        failure_set(&lab->failure, FAILURE_TOOL, "%s", trial->result.failure);
    else if (trial->ran)
        present(lab, &analysis);
    analysis_free(&analysis);
}

Status lab_trace(Lab *lab) {
    json_t *plan = make_plan(lab, *lab->words.items);
    const char *folder =
        plan ? arena_adopt(&lab->arena, root_private_folder(lab->config.root, &lab->failure))
             : NULL;
    if (folder)
        trace_variant(lab, plan, folder);
    json_decref(plan);
    return STATUS_CLEAN;
}
