// The real server on real projects, with their engines.
#include "child.h"

#include "support/unit.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char settings[] = "version: 1\n"
                               "sources: [sum.c]\n"
                               "tools:\n"
                               "  memory: { enabled: false }\n";

// `comment` is on line 4, from 0, before the write. Line 8 reads.
static const char *program(const char *comment, bool races) {
    return format("#include <cilk/cilk.h>\n"
                  "int total;\n"
                  "static void add(void) {\n"
                  "    for (volatile int i = 0; i < 50000; i++) {}\n"
                  "    /*%s*/ total = 1;\n"
                  "}\n"
                  "int main(void) {\n"
                  "    cilk_spawn add();%s\n"
                  "    int seen = total;\n"
                  "    cilk_sync;\n"
                  "    return seen < 0;\n"
                  "}\n",
                  comment, races ? "" : " cilk_sync;");
}

static void make_project(const char *folder, const char *source) {
    mkdir(folder, 0700);
    write_file(format("%s/heddle.yaml", folder), settings);
    write_file(format("%s/sum.c", folder), source);
}

static void start_trusted(const char *root_uri) {
    run_heddle(".", "trust", NULL);
    child_start(false);
    initialize(root_uri, "'capabilities':{" TAKES_EDITS "}");
}

static void save(const char *source) {
    change_buffer(uri_of("sum.c"), NULL, source);
    write_file("sum.c", source);
    notify("textDocument/didSave", "{'textDocument':{'uri':'%s'}}", uri_of("sum.c"));
}

static json_t *race_on_line(const json_t *list, int line) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (json_equal(at(item, "code"), parse("'race'")) &&
            json_integer_value(at(item, "range.start.line")) == line)
            return item;
    }
    fail_msg("no race on line %d: %s", line, json_dumps(list, 0));
    return NULL;
}

static json_t *await_race(const char *uri, bool present) {
    return await_diagnostics(uri, "\"code\":\"race\"", present);
}

static void a_race_is_shown_and_clears_when_fixed(void **state) {
    (void)state;
    const char *uri = uri_of("sum.c");
    make_project(".", program("é😀", true));
    start_trusted(uri_of(""));
    open_buffer(uri, program("é😀", true));
    json_t *list = await_race(uri, true);
    expect_json(race_on_line(list, 4), "range", "%s", range(4, 12, 4, 17));
    expect_json(race_on_line(list, 8), "range", "%s", range(8, 15, 8, 20));
    expect_within(string_at(race_on_line(list, 4), "message"), "at sum.c:9");
    expect_within(string_at(race_on_line(list, 8), "message"), "at sum.c:5");
    expect_within(string_at(ask_about_line("textDocument/hover", uri, 8), "contents.value"),
                  "Fix: ");

    save(format("%s?", program("", true)));
    await_diagnostics(uri, "expected", true);
    save(program("", false));
    await_status("race: no races");
    await_diagnostics(uri, "\"severity\":1", false);
}

static void a_latin_1_file_with_crlf_has_right_columns(void **state) {
    (void)state;
    Text source = {0};
    text_add(&source, program("\xE9\xE8", true));
    text_replace(&source, "\n", "\r\n");
    make_project(".", text_string(&source));
    text_free(&source);
    start_trusted(uri_of(""));
    json_t *list = await_race(uri_of("sum.c"), true);
    expect_json(race_on_line(list, 4), "range", "%s", range(4, 11, 4, 16));
}

static void sites_have_hints(void **state) {
    (void)state;
    make_project(".", program("", false));
    start_trusted(uri_of(""));
    await_status("profile: parallelism");
    json_t *hints = ask_about_line("textDocument/inlayHint", uri_of("sum.c"), 7);
    expect_within(string_at(hints, "0.label"), "K (100%), span ");
    expect_within(string_at(hints, "0.label"), "1 spawn");
}

// Every edit that is offered is an insertion, and this program is ASCII.
static const char *with_edit(const char *source, const json_t *edit) {
    const char *place = source;
    for (json_int_t line = json_integer_value(at(edit, "range.start.line")); line; line--)
        place += strcspn(place, "\n") + 1;
    place += json_integer_value(at(edit, "range.start.character"));
    return format("%.*s%s%s", (int)(place - source), source, string_at(edit, "newText"), place);
}

static void each_offered_action_ends_the_race(void **state) {
    (void)state;
    const char *uri = uri_of("sum.c"), *racy = program("", true);
    make_project(".", racy);
    start_trusted(uri_of(""));
    open_buffer(uri, racy);
    await_race(uri, true);
    json_t *actions = ask_about_line("textDocument/codeAction", uri, 8);
    assert_true(json_array_size(actions) > 0);
    for (size_t i = 0; i < json_array_size(actions); i++) {
        json_t *edits = json_object_get(at(json_array_get(actions, i), "edit.changes"), uri);
        save(with_edit(racy, at(edits, "0")));
        await_diagnostics(uri, "\"severity\":1", false);
        save(racy);
        await_race(uri, true);
    }
}

static void a_hot_loop_is_offered_a_rewrite_only_if_it_is_parallel(void **state) {
    (void)state;
    const char *uri = uri_of("sum.c"), *source =
                                           "double a[99999];\n"
                                           "static void __attribute__((noinline)) fill(void) {\n"
                                           "    for (int i = 0; i < 99999; i++) /* é */\n"
                                           "        a[i] = i / (a[i] + 3);\n"
                                           "}\n"
                                           "int main(void) {\n"
                                           "    fill();\n"
                                           "    for (int i = 1; i < 99999; i++)\n"
                                           "        a[i] = i / (a[i - 1] + 3);\n"
                                           "    return a[9] < 0;\n"
                                           "}\n";
    make_project(".", source);
    start_trusted(uri_of(""));
    open_buffer(uri, source);
    await_status("profile: parallelism");
    json_t *actions = ask_about_line("textDocument/codeAction", uri, 2);
    json_t *edits = json_object_get(at(actions, "0.edit.changes"), uri);
    expect_within(string_at(edits, "0.newText"), "#pragma omp parallel for");
    expect_json(edits, "0.range.start", "{'line':2,'character':0}");
    assert_int_equal(json_array_size(ask_about_line("textDocument/codeAction", uri, 7)), 0);
}

static void a_rewrite_is_judged_again_when_a_header_changes(void **state) {
    (void)state;
    const char *uri = uri_of("sum.c"), *source = "#include \"b.h\" // has no cilk in it\n"
                                                 "double a[99999];\n"
                                                 "int main(void) {\n"
                                                 "    for (int i = 1; i < 99999; i++)\n"
                                                 "        a[i] = i / (b[i - 1] + 3);\n"
                                                 "    return a[9] < 0;\n"
                                                 "}\n";
    write_file("b.h", "double b[99999];\n");
    make_project(".", source);
    start_trusted(uri_of(""));
    open_buffer(uri, source);
    await_status("profile: parallelism");
    json_t *actions = ask_about_line("textDocument/codeAction", uri, 3);
    json_t *edits = json_object_get(at(actions, "0.edit.changes"), uri);
    expect_within(string_at(edits, "0.newText"), "#pragma omp parallel for");

    write_file("b.h", "#define b a\n");
    for (int tries = 0; json_array_size(actions) && tries < 600; tries++) {
        usleep(50000);
        actions = ask_about_line("textDocument/codeAction", uri, 3);
    }
    assert_int_equal(json_array_size(actions), 0);
}

static void nothing_runs_without_a_project_and_trust(void **state) {
    (void)state;
    const char *uri = uri_of("sum.c");
    write_file("sum.c", program("", true));
    child_start(false);
    initialize(uri_of(""), "");
    open_buffer(uri, program("", true));
    expect_within(string_at(take("window/showMessage"), "params.message"), "'heddle init'");

    write_file("heddle.yaml", settings);
    expect_within(string_at(take("window/showMessage"), "params.message"), "'heddle trust'");
    expect_json(await_diagnostics(uri, "heddle trust", true), "0.severity", "3");
    request("workspace/executeCommand", "{'command':'heddle.runAgain'}");
    assert_int_equal(access(".heddle", F_OK), -1);

    run_heddle(".", "trust", NULL);
    await_race(uri, true);
    run_heddle(".", "trust", "--revoke");
    assert_int_equal(json_array_size(await_diagnostics(uri, "heddle trust", true)), 1);
    assert_int_equal(count_waiting("window/showMessage"), 0);
}

static void a_mistake_in_the_settings_is_marked_there(void **state) {
    (void)state;
    make_project(".", program("", true));
    write_file("heddle.yaml", "version: 1\nsorces: [sum.c]\n");
    start_trusted(uri_of(""));
    expect_json(await_diagnostics(uri_of("heddle.yaml"), "sources", true), "0.range.start.line",
                "1");
    write_file("heddle.yaml", settings);
    await_diagnostics(uri_of("heddle.yaml"), "sources", false);
}

static void two_projects_keep_the_editors_names(void **state) {
    (void)state;
    make_project("real", program("", true));
    make_project("other one", program("", true));
    assert_int_equal(symlink("real", "é link"), 0);
    run_heddle("real", "trust", NULL);
    run_heddle("other one", "trust", NULL);
    child_start(false);
    initialize(uri_of("%C3%A9%20link"), "");
    open_buffer(uri_of("other%20one/s%75m.c"), program("", true));
    race_on_line(await_race(uri_of("%C3%A9%20link/sum.c"), true), 4);
    race_on_line(await_race(uri_of("other%20one/s%75m.c"), true), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CHILD_TEST(a_race_is_shown_and_clears_when_fixed),
        CHILD_TEST(a_latin_1_file_with_crlf_has_right_columns),
        CHILD_TEST(sites_have_hints),
        CHILD_TEST(each_offered_action_ends_the_race),
        CHILD_TEST(a_hot_loop_is_offered_a_rewrite_only_if_it_is_parallel),
        CHILD_TEST(a_rewrite_is_judged_again_when_a_header_changes),
        CHILD_TEST(nothing_runs_without_a_project_and_trust),
        CHILD_TEST(a_mistake_in_the_settings_is_marked_there),
        CHILD_TEST(two_projects_keep_the_editors_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
