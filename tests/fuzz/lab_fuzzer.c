// What the lab reads: journals, other tools' timings, formulas, and what a build and a run leave.
#include "fuzz.h"

#include "lab/format.h"
#include "lab/import/import.h"
#include "lab/report/report.h"
#include "lab/task/notes.h"
#include "lab/task/timers.h"
#include "lab/variants/definitions.h"
#include "project/mirror/bench.h"

// It has one sweep, with one task.
static void open_store(Store *store, Failure *failure) {
    *store = (Store){.path = string_copy("memory"), .failure = failure};
    sqlite3_open(":memory:", &store->handle);
    store_migrate(store);
    STORE_DO(store, "INSERT INTO sweeps (key, started, state) VALUES ('', 0, 'running')", "");
    STORE_DO(store,
             "INSERT INTO tasks (sweep, host, dataset, workers, state) VALUES (1, 'local', "
             "'small', 2, 'running')",
             "");
    assert(!failure->kind);
}

static void show(Report *report) {
    Text text = {0};
    for (Form form = FORM_TEXT; form < FORM_JSON; form++)
        report_print(report, form, &text);
    fuzz_expect_json(report_to_json(report));
    json_t *detail = report_detail(report, TOTAL_INTERVAL);
    if (!report->failure->kind)
        detail_print(detail, FORM_TEXT, &text);
    json_decref(detail);
    text_free(&text);
}

// `formulas` has one on each line.
static void report_and_close(Store *store, char *formulas) {
    static const Config config;
    Report report = {&config, store, .failure = store->failure};
    for (const char *line; (line = strsep(&formulas, "\n")) && *line;)
        LIST_ADD(&report.query.columns, (Setting){.text = line});
    if (!report.failure->kind && report_make(&report))
        show(&report);
    failure_free(report.failure);
    report_free(&report);
    store_close(store);
}

// A task's journal, and then formulas for its report.
FUZZ_TARGET(journal, .has_json = true, .sources = "lab/store/records.c lab/report/formula.c") {
    Store store;
    Failure failure = {0};
    const Text *journal = fuzz_part(input, 0);
    open_store(&store, &failure);
    store_take_journal(&store, journal->bytes, journal->length, NULL, NULL);
    report_and_close(&store, fuzz_part(input, 1)->bytes);
}

// The file, formulas for its report, and the pattern of its lines if it is a log.
FUZZ_TARGET(import, .has_json = true, .sources = "lab/import/*.c lab/report/formula.c") {
    Store store;
    Failure failure = {0};
    const Text *pattern = fuzz_part(input, 2);
    ImportRule rule = {.pattern.text = *pattern->bytes ? pattern->bytes : NULL};
    Import import = {&store, &failure, .rule = &rule};
    const char *path = fuzz_write("timings", fuzz_part(input, 0));
    open_store(&store, &failure);
    bool ok = import_files(&import, &(Arguments){&path, 1, 1});
    assert(ok == !failure.kind);
    report_and_close(&store, fuzz_part(input, 1)->bytes);
    import_free(&import);
}

// The three files of cc/notes.h, about /absent/a.c.
FUZZ_TARGET(notes, .sources = "lab/task/notes.c") {
    fuzz_write("a.outline", fuzz_part(input, 0));
    fuzz_write("a.gcc", fuzz_part(input, 1));
    fuzz_write("a.clang", fuzz_part(input, 2));
    Mirror mirror = {.root = "/absent", .manifest.tree.entries = {&(Entry){.path = "a.c"}, 1, 1}};
    PlainBuild build = {.trial.bench = &(Bench){.mirror = &mirror}};
    Entrant entrant = {.variant = &(Variant){0}, .build = &build, .notes = "."};
    fuzz_expect_json(notes_read(&entrant));
    arena_free(&entrant.arena);
}

// The start of the file that a timed program maps, and so may write anything in.
FUZZ_TARGET(timers, .sources = "lab/task/timers.c") {
    static Timers timers;
    memset(&timers, 0, sizeof timers);
    memcpy(timers.timers, input->bytes,
           input->length < sizeof timers.timers ? input->length : sizeof timers.timers);
    Text file = {.bytes = (char *)&timers, .length = sizeof timers};
    fuzz_expect_json(timers_read(fuzz_write("timers", &file), "", &(Arguments){0}));
}

// Erasing a function must leave every other line where it was.
FUZZ_TARGET(definitions, .sources = "lab/variants/definitions.c") {
    Definitions definitions = definitions_find(input, fuzz_arena());
    size_t length = input->length;
    LIST_EACH (definition, &definitions) {
        assert(definition->start <= definition->body && definition->body < definition->end);
        assert(definition->end <= length);
        definitions_mention(input, definition->name);
        definition_erase(definition, length & 1, input);
    }
    assert(input->length == length);
    LIST_FREE(&definitions);
}
