// What a sweep is asked to do, and what its tasks need to know.
#include "base/memory.h"
#include "lab/sweep/sweep.h"
#include "lab/task/facts.h"
#include "lab/variants/kit.h"
#include "tools/json.h"

#include <string.h>

static void add_once(json_t *array, json_t *value) {
    JSON_EACH (item, array)
        if (json_equal(item, value))
            return json_decref(value);
    json_array_append_new(array, value);
}

// `items` are `size` apart, and each starts with its name. `first` goes before the others.
static bool complete_names(json_t *request, const char *kind, const void *items, size_t count,
                           size_t size, const char *first, Failure *failure) {
    char *key = string_format("%ss", kind);
    json_t *given = json_object_get(request, key), *names = json_array();
    if (first)
        add_once(names, json_text(first));
    for (size_t i = 0; i < count && !json_array_size(given); i++)
        add_once(names, json_text(*(const char *const *)((const char *)items + i * size)));
    JSON_EACH (name, given)
        add_once(names, json_incref(name));
    JSON_EACH (name, names) {
        if (failure->kind || lab_find(items, count, size, json_string_value(name)))
            continue;
        char *message = lab_unknown(items, count, size, kind, json_string_value(name));
        failure_set(failure, FAILURE_USAGE, "%s", message);
        free(message);
    }
    json_object_set_new(request, key, names);
    free(key);
    return !failure->kind;
}

#define COMPLETE_NAMES(request, kind, list, first, failure)                                        \
    complete_names(request, kind, (list)->items, (list)->count, sizeof *(list)->items, first,      \
                   failure)

static json_t *usual_request(const LabConfig *lab) {
    json_t *workers = json_array(), *hosts = json_array();
    LIST_EACH (count, &lab->workers)
        add_once(workers, json_integer(*count));
    if (!lab->workers.count)
        add_once(workers, json_integer(0));
    LIST_EACH (host, &lab->hosts)
        if (host->is_usual)
            add_once(hosts, json_text(host->name));
    return json_pack("{so so si sf si ss si ss}", "workers", workers, "hosts", hosts, "runs",
                     (int)lab->runs, "budget", lab->budget, "warmups", (int)lab->warmups, "pin",
                     lab->pinning.text ?: "close", "depth", (int)lab->depth, "reference",
                     lab->reference.text ?: lab->variants.items->name);
}

// Those of the command line come last, and so hold.
static void complete_rules(json_t *request, const LabConfig *lab) {
    json_t *rules = json_array();
    LIST_EACH (pattern, &lab->on)
        json_array_append_new(rules, json_sprintf("+%s", pattern->text));
    LIST_EACH (pattern, &lab->off)
        json_array_append_new(rules, json_sprintf("-%s", pattern->text));
    json_array_extend(rules, json_object_get(request, "rules"));
    json_object_set_new(request, "rules", rules);
}

bool request_complete(json_t *request, const Config *config, Failure *failure) {
    const LabConfig *lab = &config->lab;
    json_t *usual = usual_request(lab), *workers = json_array();
    if (json_object_get(request, "budget"))
        json_object_set_new(usual, "runs", json_integer(0));
    json_object_update_missing_new(request, usual);
    JSON_EACH (count, json_object_get(request, "workers"))
        add_once(workers, json_incref(count));
    json_object_set_new(request, "workers", workers);
    complete_rules(request, lab);
    if (!COMPLETE_NAMES(request, "variant", &lab->variants, json_get_text(request, "reference"),
                        failure) ||
        !COMPLETE_NAMES(request, "dataset", &lab->datasets, NULL, failure) ||
        !COMPLETE_NAMES(request, "host", &lab->hosts, NULL, failure))
        return false;
    JSON_EACH (name, json_object_get(request, "variants")) {
        const Recipe *recipe = &LAB_FIND(&lab->variants, json_string_value(name))->recipe;
        if (!recipe->sources.count && !recipe->build.text)
            return config_refuse_for_no_program(config, failure);
    }
    return true;
}

// With a + if files have changed since.
static json_t *current_commit(const char *root) {
    Text commit = {0}, changes = {0};
    json_t *value = json_null();
    if (git_ask(root, &commit, (const char *const[]){"rev-parse", "HEAD", NULL})) {
        git_ask(root, &changes, (const char *const[]){"status", "--porcelain", "-uno", ".", NULL});
        value = json_sprintf("%.*s%s", (int)strcspn(commit.bytes, "\n"), commit.bytes,
                             changes.length ? "+" : "");
    }
    text_free(&commit);
    text_free(&changes);
    return value;
}

static bool add_kit(json_t *plan, const char *name, const Config *config, const Tree *tree,
                    Failure *failure) {
    Kit kit = {config, tree, LAB_FIND(&config->lab.variants, name), .failure = failure};
    bool fine = kit.variant
                    ? kit_assemble(&kit)
                    : failure_set(failure, FAILURE_CONFIG, "the variant '%s' has gone", name);
    json_object_set_new(json_object_get(plan, "kits"), name, kit_to_json(&kit));
    LIST_EACH (function, &kit.functions)
        add_once(json_object_get(plan, "functions"), json_text(*function));
    kit_free(&kit);
    return fine;
}

json_t *plan_make(const json_t *request, const Config *config, Failure *failure) {
    Tree tree = {0};
    bool fine = tree_scan(&tree, &(TreeScan){.config = config}, failure);
    char *digest = facts_digest(&tree);
    json_t *plan = json_deep_copy(request);
    json_object_update_new(plan, json_pack("{s{} s[] ss so}", "kits", "functions", "project",
                                           digest, "commit", current_commit(config->root)));
    JSON_EACH (name, json_object_get(request, "variants"))
        fine = fine && add_kit(plan, json_string_value(name), config, &tree, failure);
    free(digest);
    tree_free(&tree);
    if (!fine)
        json_decref(plan);
    return fine ? plan : NULL;
}
