// What a run leaves, on its way to a result; and that result on its way to another process.
#include "fuzz.h"

#include "project/events.h"
#include "project/explain.h"
#include "project/sarif.h"
#include "symbols/demangle.h"
#include "tools/messages.h"
#include "watch/outcome.h"

static void check_documents(const Analysis *analysis, const Failure *refusal) {
    json_t *end = event_from_end(analysis, refusal);
    JSON_EACH (trial, json_object_get(end, "trials"))
        fuzz_expect_json(outcome_describe(json_object_get(trial, "result"), 0));
    fuzz_expect_json(end);
    fuzz_expect_json(sarif_from_analysis(analysis, refusal, "0"));
}

// The first part is the records. The second is the source that they are about, whose lines a tool
// reads for names, advice and suppressions. Any further run that it asks for leaves the same.
static void read_records(const char *tool, const char *records_name, const Text *input) {
    static const char *const sources[] = {"program.c", "program.cpp", "program.f90"};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        fuzz_write(sources[i], fuzz_part(input, 1));
    const char *records = fuzz_write("records", &(Text){0});
    fuzz_write(records_name, fuzz_part(input, 0));
    Analysis analysis = {.keeps_marks = true};
    ToolSettings settings = {.forgets = true, .suppressions = &(Suppressions){.folder = "/"}};
    LIST_ADD(&analysis.trials, (Trial){tool_find(tool), tool, true, .analysis = &analysis});
    Trial *trial = analysis.trials.items;
    do {
        trial->rerun = (Rerun){0};
        trial->tool->read(
            &(ToolRun){records, true, 8, &settings, .rerun = &trial->rerun, .state = &trial->state},
            &trial->result);
    } while (trial->rerun.purpose);
    check_documents(&analysis, &(Failure){0});
    analysis_free(&analysis);
}

FUZZ_TARGET(race, .sources = "../runtime/race/format.h tools/race/expression.c tools/suppress.c") {
    read_records("race", "records", input);
}

FUZZ_TARGET(memory, .sources = "tools/memory/log.c tools/suppress.c") {
    read_records("memory", "records.1", input);
}

FUZZ_TARGET(profile, .sources = "tools/profile/records.c tools/profile/legality.c") {
    read_records("profile", "records", input);
}

static const char *locate(void *context, const char *path, Arena *arena) {
    (void)context;
    return arena_format(arena, "src/%s", path);
}

// A compiler's or a shell's messages, or SARIF.
FUZZ_TARGET(messages, .has_json = true, .sources = "tools/messages.c tools/custom/sarif.c") {
    read_records("custom", "records", input);
    explain_find_crash(input->bytes);
    messages_relocate(input, (Locator){.find = locate});
}

static void pass_over_stage(Analysis *analysis, Stage stage, const Trial *trial) {
    (void)analysis, (void)stage, (void)trial;
}

static void pass_over_output(Analysis *analysis, Stream stream, const char *bytes, size_t length) {
    (void)analysis, (void)stream, (void)bytes, (void)length;
}

// As from `heddle check --events` on another machine.
FUZZ_TARGET(events, .has_json = true, .sources = "project/events.c project/result_json.c") {
    Analysis analysis = {.on_stage = pass_over_stage, .on_output = pass_over_output};
    LIST_ADD(&analysis.trials, (Trial){tool_find("race"), "race", .analysis = &analysis});
    LIST_ADD(&analysis.trials, (Trial){tool_find("profile"), "profile", .analysis = &analysis});
    Failure refusal = {0};
    JSON_EACH (event, fuzz_json_lines(input)) {
        event_apply(event, &analysis, &refusal);
        if (json_says(event, "event", "done"))
            break;
    }
    check_documents(&analysis, &refusal);
    failure_free(&refusal);
    analysis_free(&analysis);
}

// Demangled already, since the demangler is not ours.
FUZZ_TARGET(names, .sources = "symbols/demangle.c") {
    const char *name = name_shorten(input->bytes, fuzz_arena());
    name_is_library(name);
    name_is_lowering(name);
}
