// Paths and patterns.
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "support/unit.h"

#include <stdlib.h>

static void expect_path(char *actual, const char *expected) {
    assert_string_equal(actual, expected);
    free(actual);
}

static void normalizes(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"", "."},
        {"a/..", "."},
        {"./a//b/", "a/b"},
        {"a/b/../../..", ".."},
        {"../../a/../b", "../../b"},
        {"/..", "/"},
        {"/a/../../b", "/b"},
        {"..a/...", "..a/..."},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        expect_path(path_normalize(pairs[i][0]), pairs[i][1]);
}

static char *random_path(void) {
    static const char *const names[] = {"a", "ab", "b", "..", ".", ""};
    Text path = {0};
    text_add(&path, "/");
    for (long count = random() % 6; count; count--)
        text_print(&path, "%s/", names[(size_t)random() % COUNT_OF(names)]);
    char *normal = path_normalize(path.bytes);
    text_free(&path);
    return normal;
}

static void a_relative_path_leads_back(void **state) {
    (void)state;
    srandom(1);
    for (int i = 0; i < 2000; i++) {
        char *folder = random_path(), *path = random_path(), *way = path_relative(folder, path);
        expect_path(path_join(folder, way), path);
        assert_int_equal(path_leads_out(way), !path_is_within(path, folder));
        free(folder);
        free(path);
        free(way);
    }
}

static void matches_patterns(void **state) {
    (void)state;
    assert_true(path_matches("logs", "logs/a/b"));
    assert_true(path_matches("logs/**", "logs/a/b"));
    assert_true(path_matches("**/*.c", "a.c"));
    assert_true(path_matches("src/**/x[1].c", "src/a/b/x[1].c"));
    assert_false(path_matches("logs", "logs2/a"));
    assert_false(path_matches("*.c", "src/a.c"));
    assert_true(path_matches("*_test/**/a.c", "x_test/a.c"));
    assert_true(path_matches("*_test/**/a.c", "x_test/b/c/a.c"));
    assert_false(path_matches("*_test/**/a.c", "src/x_test/a.c"));
    assert_true(path_matches("**/a.c", "/b/c/a.c"));
    assert_true(path_matches("**/b/**/a.c", "../x/b/c/a.c"));
    assert_true(path_has_extension("a.b/c.cc", ".c .cc"));
    assert_false(path_has_extension("a.c/b", ".c .cc"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(normalizes),
                                       cmocka_unit_test(a_relative_path_leads_back),
                                       cmocka_unit_test(matches_patterns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
