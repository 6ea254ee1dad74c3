// Loop nests as they are read from C, and the scripts and gestures that change their order.
#include "fuzz.h"

#include "loops/describe.h"
#include "loops/studio/studio.h"

static const char sample[] = "void f(int n, double a[n][n], double b[n][n]) {\n"
                             "    for (int i = 1; i < n; i++) {\n"
                             "        double t = b[i][0];\n"
                             "        for (int j = 1; j < n; j++) {\n"
                             "            a[i][j] = a[i - 1][j] + t;\n"
                             "            b[i][j] = a[i][j];\n"
                             "        }\n"
                             "    }\n"
                             "}\n";

static bool open_source(Unit *unit, const char *source) {
    static const Vouchers vouchers;
    Text text = {0};
    Failure failure = {0};
    text_add(&text, source);
    bool is_open =
        unit_open(unit, "a.c", &text, &(Arguments){0}, &vouchers, (LineRange){0}, &failure);
    failure_free(&failure);
    text_free(&text);
    return is_open;
}

// The sample's, which libclang reads only once. A copy takes with it what an input leaves in it.
static Nest *new_nest(void) {
    static Unit unit;
    bool is_open = unit.nests.count || open_source(&unit, sample);
    assert(is_open && !unit.nests.items[0]->refusal.reason);
    Nest *nest = nest_again(unit.nests.items[0]);
    nest_model(nest);
    return nest;
}

static void apply_script(const Nest *nest, const char *script) {
    Change change = {0};
    if (!change_make(&change, nest, script, PARALLEL_OMP))
        assert(change.fault.message || change.broken || change.complaint);
    assert(change.fault.at <= strlen(script));
    change_free(&change);
}

FUZZ_TARGET(nests, .sources = "loops/model/*.c") {
    Unit unit = {0};
    if (open_source(&unit, input->bytes)) {
        LIST_EACH (nest, &unit.nests) {
            script_in_source(*nest);
            if ((*nest)->refusal.reason)
                fuzz_expect_json(describe_nest(*nest, NULL));
            else
                apply_script(*nest, "");
        }
    }
    unit_close(&unit);
}

FUZZ_TARGET(script, .sources = "loops/script.c loops/steps/*.c") {
    Nest *nest = new_nest();
    apply_script(nest, input->bytes);
    nest_free(nest);
}

// The picture's `draw` questions.
FUZZ_TARGET(gestures, .has_json = true, .sources = "loops/studio/gesture.c") {
    JSON_EACH (question, fuzz_json_lines(input)) {
        Nest *nest = new_nest();
        Studio studio = {0};
        State state = state_after(nest, json_get_text(question, "script"));
        gesture_take(&state.order, json_object_get(question, "gesture"));
        fuzz_expect_json(picture_of(&studio, &state, question));
        state_free(&state);
        sample_free(&studio.sample);
        nest_free(nest);
    }
}
