// What is read before a program is built: command lines, settings, and the project's other files.
#include "fuzz.h"

#include "cc/invocation.h"
#include "project/config/draft.h"
#include "project/config/insert.h"
#include "project/mirror/manifest.h"
#include "project/mirror/mentions.h"
#include "project/outputs.h"
#include "project/root.h"
#include "project/window.h"
#include "tools/baseline.h"
#include "trace/record/plan.h"

static void check_quoting(const Arguments *words) {
    Arguments again = {0};
    arguments_split(&again, arguments_to_line(words, fuzz_arena()), fuzz_arena());
    assert(again.count == words->count);
    for (size_t i = 0; i < again.count; i++)
        assert(strcmp(again.items[i], words->items[i]) == 0);
    LIST_FREE(&again);
}

static void read_as_values(const char *word) {
    RunWindow window = {0};
    uint64_t bytes;
    double seconds;
    assert(!limits_parse_seconds(word, &seconds) || seconds > 0);
    assert(!limits_parse_size(word, &bytes) || bytes > 0);
    window_take_passes(&window, word);
    if (window_take_extent(&window, word))
        window_describe(window, fuzz_arena());
}

// A compiler's command line, and then the response file @more.
FUZZ_TARGET(command, .sources = "cc/option_table.c cc/invocation.c") {
    Arguments words = {0};
    arguments_split(&words, fuzz_part(input, 0)->bytes, fuzz_arena());
    fuzz_write("more", fuzz_part(input, 1));
    check_quoting(&words);
    LIST_EACH (word, &words)
        read_as_values(*word);
    Invocation invocation = {0};
    if (invocation_parse(&invocation, (Compiler)(input->length % 3), &words, fuzz_arena()))
        invocation_marks_openmp(&invocation);
    invocation_free(&invocation);
    Plan plan = {0};
    plan_from_word(&plan, input->bytes, fuzz_arena());
    LIST_FREE(&plan.companions);
    LIST_FREE(&words);
}

static void check_insertion(const Text *yaml) {
    Text text = {0};
    text_add(&text, yaml->bytes);
    if (!yaml_insert(&text, (const char *const[]){"lab", "variants", NULL}, "new: {}"))
        assert(strcmp(text_string(&text), yaml->bytes) == 0);
    text_free(&text);
}

// heddle.yaml, the personal file and the site's.
FUZZ_TARGET(config, .sources = "project/config/*.c") {
    fuzz_write(PROJECT_FILE, fuzz_part(input, 0));
    if (fuzz_part(input, 1)->length)
        fuzz_write(PERSONAL_FILE, fuzz_part(input, 1));
    setenv("HEDDLE_SITE", fuzz_write("site.yaml", fuzz_part(input, 2)), true);
    Config config = {0};
    Failure failure = {0};
    bool ok = config_load(&config, &failure);
    assert(ok == !failure.kind);
    fuzz_expect_json(failure_to_json(&failure));
    failure_free(&failure);
    config_free(&config);
    check_insertion(fuzz_part(input, 0));
}

// One that is accepted must come back the same from being written.
FUZZ_TARGET(baseline, .has_json = true, .sources = "tools/baseline.c") {
    json_error_t error;
    json_t *baseline = baseline_parse(input, &error), *marks = json_array();
    Text text = {0};
    baseline_add_missing(marks, baseline);
    baseline_format(marks, &text);
    json_t *again = baseline_parse(&text, &error);
    assert(again && json_object_size(again) == json_object_size(baseline));
    json_decref(again);
    json_decref(marks);
    json_decref(baseline);
    text_free(&text);
}

static void list_mentions(const char *mentions) {
    for (char *name; (name = mentions_next(&mentions, MENTION_INCLUDE));)
        free(name);
}

static void draft_project(const char *root) {
    Draft draft = {0};
    Failure failure = {0};
    Text yaml = {0};
    if (draft_survey(&draft, root, &failure))
        draft_write(&draft, &yaml);
    text_free(&yaml);
    failure_free(&failure);
    draft_free(&draft);
}

// As each kind of file that the mirror and `heddle init` look into.
FUZZ_TARGET(mentions, .sources = "project/mirror/mentions.c project/config/draft.c") {
    static const char *const names[] = {"main.c", "main.f90", "main.F", "Makefile",
                                        "CMakeLists.txt"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Text mentions = {0};
        mentions_find(names[i], input, &mentions);
        list_mentions(text_string(&mentions));
        text_free(&mentions);
    }
    fuzz_write(names[input->length % COUNT_OF(names)], input);
    draft_project(arena_adopt(fuzz_arena(), realpath(".", NULL)));
}

FUZZ_TARGET(manifest, .sources = "project/mirror/manifest.c") {
    Manifest manifest = {0};
    manifest_load(&manifest, fuzz_write("manifest", input));
    LIST_EACH (entry, &manifest.tree.entries) {
        assert(tree_find(&manifest.tree, entry->path));
        tree_find_by_ending(&manifest.tree, entry->path);
        if (entry->kind != ENTRY_LINK)
            list_mentions(entry->mentions);
    }
    manifest_free(&manifest);
}

static Outputs outputs_from(const OutputRules *rules, const Text *part) {
    Text output = {0}, errors = {0};
    text_add_bytes(&output, part->bytes, part->length);
    return outputs_gather(rules, &output, &errors, ".");
}

// What a program printed in two runs of the reference, and in a variant's.
FUZZ_TARGET(outputs, .sources = "project/outputs.c") {
    OutputRules rules = {.tolerance = input->length & 1 ? 1e-6 : 0};
    Outputs runs[3];
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        runs[i] = outputs_from(&rules, fuzz_part(input, i));
    assert(!outputs_compare(&rules, &runs[0], &runs[0]));
    outputs_mark_unsteady(&rules, &runs[0], &runs[1]);
    free(outputs_compare(&rules, &runs[0], &runs[2]));
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        outputs_free(&runs[i]);
}
