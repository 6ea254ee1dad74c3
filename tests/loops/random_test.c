// Random nests under random scripts, and under `auto`. A verdict must agree with brute force, and
// the code of one that is accepted must give the original's results, with no race. LOOPS_SEED and
// LOOPS_NESTS choose others, and more.
#include "base/file.h"
#include "base/process.h"
#include "base/temporary.h"
#include "loops/auto.h"
#include "loops/random/sketch.h"
#include "loops/unit.h"
#include "support/unit.h"

#include <string.h>

enum {
    USUAL_NESTS = 40,
    SCRIPTS = 5, // for each
    LARGEST_SIZE = 12,
};

static const char globals[] = "unsigned a[160][160], b[160][160], s;\n";

static const char checker[] =
    "static unsigned result(unsigned (*nest)(int, int), int n, int m) {\n"
    "    for (int i = 50; i < 110; i++)\n"
    "        for (int j = 50; j < 110; j++)\n"
    "            a[i][j] = i * 997 + j, b[i][j] = j * 787 + i;\n"
    "    s = 1;\n"
    "    unsigned digest = nest(n, m);\n"
    "    for (int i = 50; i < 110; i++)\n"
    "        for (int j = 50; j < 110; j++)\n"
    "            digest = (digest * 31 + a[i][j]) * 37 + b[i][j];\n"
    "    return digest * 41 + s;\n"
    "}\n"
    "#include <stdio.h>\n"
    "static int check(unsigned (*old)(int, int), unsigned (*new)(int, int), const char *script) {\n"
    "    static const int sizes[][2] = {{-1, 3}, {0, 0}, {1, 0}, {1, 4}, {2, 2}, {5, 1}, {6, 7}, "
    "{9, 8}};\n"
    "    for (int i = 0; i < 8; i++)\n"
    "        if (result(old, sizes[i][0], sizes[i][1]) != result(new, sizes[i][0], sizes[i][1]))\n"
    "            return fprintf(stderr, \"wrong at %d, %d: %s\\n\", sizes[i][0], sizes[i][1], "
    "script), 1;\n"
    "    return 0;\n"
    "}\n";

typedef struct {
    uint64_t seed;
    Text program, calls;
    int accepted, refused, parallel;
} Trial;

static long setting(const char *name, long usual) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : usual;
}

static bool keeps_last(const Nest *nest) {
    LIST_EACH (array, &nest->arrays)
        if ((*array)->is_temporary)
            return false;
    return true;
}

static void check_verdict(const Sketch *sketch, const Change *change, const char *script) {
    bool is_broken = false;
    for (int size = 3; size <= (change->broken ? LARGEST_SIZE : 4) && !is_broken; size++)
        for (int other = change->broken ? 0 : 3; other <= size && !is_broken; other++)
            is_broken =
                sketch_is_broken_by(sketch, &change->order, size, other,
                                    keeps_last(change->nest)) ||
                sketch_is_broken_by(sketch, &change->order, other, size, keeps_last(change->nest));
    if (is_broken != (change->broken != NULL))
        fail_msg("brute force says that this is %s: %s\n%s", is_broken ? "broken" : "legal", script,
                 change->nest->file->text.bytes);
}

static void add_to_program(Trial *trial, const Change *change, int number, const char *script) {
    Codes codes = {(Code *)&change->code, 1, 1};
    Text text = codes_splice(change->nest->file, &codes, PARALLEL_OMP), line = {0};
    text_print(&trial->program, "#define nest new%d\n%s#undef nest\n", trial->accepted,
               text.bytes + strlen(globals));
    text_add(&line, script);
    text_replace(&line, "\n", " ");
    text_print(&trial->calls, "    wrong += check(old%d, new%d, \"old%d %s\");\n", number,
               trial->accepted, number, text_string(&line));
    trial->accepted++;
    trial->parallel += change->code.parallel_loops > 0;
    text_free(&line);
    text_free(&text);
}

static void try_script(Trial *trial, const Sketch *sketch, Nest *nest, int number,
                       const char *script) {
    Change change;
    bool is_made = change_make(&change, nest, script, PARALLEL_OMP);
    if (change.complaint)
        fail_msg("%s: %s\n%s", change.complaint, script, nest->file->text.bytes);
    if (!change.fault.message && !strstr(script, "fold") && !strstr(script, "expand"))
        check_verdict(sketch, &change, script);
    if (is_made)
        add_to_program(trial, &change, number, script);
    trial->refused += change.broken != NULL;
    change_free(&change);
}

static const char *random_script(Trial *trial, Nest *nest) {
    const char *script = random_below(&trial->seed, 4)
                             ? ""
                             : arena_format(&nest->arena, "%s([0,0]);",
                                            random_below(&trial->seed, 2) ? "fold" : "expand");
    if (!nest->flows.count)
        script = "";
    Order order = order_as_written(nest);
    nest_set_budget(nest, 10);
    for (int steps = 1 + random_below(&trial->seed, 3); steps;) {
        Order next = order_copy(&order);
        const char *step = random_step(&trial->seed, &order);
        bool is_sound = script_run(&next, step, &(ScriptFault){0});
        order_free(is_sound ? &order : &next);
        order = is_sound ? next : order;
        script = is_sound ? arena_format(&nest->arena, "%s%s", script, step) : script;
        steps -= is_sound;
    }
    order_free(&order);
    return script;
}

static void try_nest(Trial *trial, int number) {
    Sketch sketch = sketch_new(&trial->seed);
    Text text = {0};
    Unit unit;
    Vouchers vouchers = {0};
    text_add(&text, globals);
    sketch_write(&sketch, "nest", &text);
    text_print(&trial->program, "#define nest old%d\n%s#undef nest\n", number,
               text.bytes + strlen(globals));
    assert_true(unit_open(&unit, "random.c", &text, &(Arguments){0}, &vouchers, (LineRange){0},
                          &(Failure){0}));
    Nest *nest = unit.nests.items[0];
    if (nest->refusal.reason && !strstr(nest->refusal.reason, "never runs"))
        fail_msg("%s\n%s", nest->refusal.reason, unit.file.text.bytes);
    for (int i = 0; i < SCRIPTS && !nest->refusal.reason; i++)
        try_script(trial, &sketch, nest, number, random_script(trial, nest));
    Leaning leaning = {PARALLEL_OMP,
                       8,
                       number % 2 ? TILES_ALWAYS : TILES_IF_FASTER,
                       number % 2 * 3,
                       number % 2 * 4,
                       .is_eager = true};
    const char *suggested = nest->refusal.reason ? NULL : auto_suggest(nest, leaning).script;
    if (suggested)
        try_script(trial, &sketch, nest, number, suggested);
    unit_close(&unit);
}

static void expect_success(const char *const *words) {
    Arguments command = {0};
    Process process;
    arguments_add_list(&command, words);
    process_start(&process, &command, (ProcessOptions){0});
    assert_int_equal(process_wait(&process), 0);
    process_free(&process);
    LIST_FREE(&command);
}

static void verdicts_and_code_are_right(void **state) {
    (void)state;
    Trial trial = {.seed = (uint64_t)setting("LOOPS_SEED", 1)};
    Arena arena = {0};
    text_print(&trial.program, "%s%s", globals, checker);
    for (int number = 0; number < setting("LOOPS_NESTS", USUAL_NESTS); number++)
        try_nest(&trial, number);
    text_print(&trial.program, "int main(void) {\n    int wrong = 0;\n%s    return wrong > 0;\n}\n",
               text_string(&trial.calls));
    print_message("%d accepted, %d of them parallel; %d refused\n", trial.accepted, trial.parallel,
                  trial.refused);
    assert_true(trial.refused > 10 && trial.parallel > 10);
    const char *source = temporary_path("random.c", &arena),
               *program = temporary_path("random", &arena);
    assert_true(file_write(source, trial.program.bytes, trial.program.length));
    expect_success((const char *[]){"gcc", "-fopenmp", "-w", source, "-o", program, NULL});
    expect_success((const char *[]){"env", "OMP_WAIT_POLICY=passive", program, NULL});
    expect_success(
        (const char *[]){getenv("HEDDLE"), "race", "--timeout", "100", source, "-w", NULL});
    temporary_remove_all();
    text_free(&trial.program);
    text_free(&trial.calls);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(verdicts_and_code_are_right)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
