// Which of a project's targets and datasets a trial runs, and which of them a finding came from.
#include "project/workshop.h"

#include "tools/json.h"

#include <string.h>

const Case *trial_case(const Trial *trial) {
    return trial->cases.count ? trial->cases.items[trial->turn] : NULL;
}

const char *case_name(const Case *each, Arena *arena) {
    return each->dataset ? arena_format(arena, "%s on %s", each->target, each->dataset)
                         : each->target;
}

static bool check_names(const Analysis *analysis, const Arguments *names, bool of_datasets,
                        Failure *failure) {
    Arguments known = {0};
    LIST_EACH (tool, &analysis->config->tools) {
        LIST_EACH (each, &tool->cases) {
            const char *name = of_datasets ? each->dataset : each->target;
            if (name && !LAB_FIND(&known, name))
                LIST_ADD(&known, name);
        }
    }
    LIST_EACH (name, names) {
        char *message = LAB_UNKNOWN(&known, of_datasets ? "dataset" : "target", *name);
        if (!failure->kind && !LAB_FIND(&known, *name))
            failure_set(failure, FAILURE_USAGE, "%s", message);
        free(message);
    }
    LIST_FREE(&known);
    return !failure->kind;
}

static bool is_among(const Arguments *names, const char *name) {
    return !names->count || (name && arguments_have(names, name));
}

// Arguments on the command line take the place of the datasets.
bool cases_choose(Trial *trial, Failure *failure) {
    const Analysis *analysis = trial->analysis;
    if (analysis->workshop != &mirror_workshop)
        return !(analysis->targets.count || analysis->datasets.count) ||
               failure_set(failure, FAILURE_USAGE,
                           "--target and --dataset go with a project, and not with sources");
    const ToolConfig *tool = config_find_tool(analysis->config, trial->name);
    if (!check_names(analysis, &analysis->targets, false, failure) ||
        !check_names(analysis, &analysis->datasets, true, failure))
        return false;
    bool takes_all = trial->tool->gathers && !analysis->target->arguments.count;
    LIST_EACH (each, &tool->cases)
        if (is_among(&analysis->targets, each->target) &&
            is_among(&analysis->datasets, each->dataset) && (takes_all || !trial->cases.count))
            LIST_ADD(&trial->cases, each);
    trial->settings.inputs = (unsigned)trial->cases.count;
    return trial->cases.count || !tool->cases.count ||
           failure_set(failure, FAILURE_USAGE, "'%s' has no such target and dataset", trial->name);
}

static const char *key_of(const Finding *finding, Arena *arena) {
    return arena_format(arena, "%s:%u:%s", finding->place.file ?: "", finding->place.line,
                        finding->rule ?: "");
}

void cases_note_origins(Trial *trial) {
    trial->origins = trial->origins ?: json_object();
    LIST_EACH (finding, &trial->result.findings) {
        const char *key = key_of(finding, &trial->result.arena);
        if (!json_object_get(trial->origins, key))
            json_object_set_new_nocheck(trial->origins, key, json_integer((json_int_t)trial->turn));
    }
}

static void name_origins(Trial *trial) {
    Result *result = &trial->result;
    cases_note_origins(trial);
    LIST_EACH (finding, &result->findings) {
        json_int_t turn =
            json_integer_value(json_object_get(trial->origins, key_of(finding, &result->arena)));
        if (finding->level == LEVEL_ERROR)
            result_add_related(result, finding, (Place){0}, "first seen in the target %s",
                               case_name(trial->cases.items[turn], &result->arena))
                ->minor = true;
    }
}

void cases_explain(Trial *trial) {
    Result *result = &trial->result;
    Failure *failure = &trial->failure;
    if (!trial->cases.count)
        return;
    const char *name = case_name(trial_case(trial), &result->arena);
    json_t *ran = json_array();
    for (size_t i = 0; i <= trial->turn; i++)
        json_array_append_new(ran, json_pack("{so so}", "target",
                                             json_text(trial->cases.items[i]->target), "dataset",
                                             json_text(trial->cases.items[i]->dataset)));
    json_object_set_new(result->json, "targets", ran);
    if (trial->cases.count > 1)
        name_origins(trial);
    else if (result->summary &&
             config_find_tool(trial->analysis->config, trial->name)->cases.count > 1)
        result_add_figure(result, "target", name, "--target and --dataset choose another");
    if (failure->kind && failure->kind != FAILURE_CANCELLED)
        failure_set(failure, failure->kind, "%s",
                    arena_format(&result->arena, "in the target %s: %s", name, failure->message));
}
