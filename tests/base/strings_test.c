// Lists of words in one string.
#include "base/strings.h"
#include "support/unit.h"

static void only_a_whole_word_is_among_choices(void **state) {
    (void)state;
    assert_true(string_is_among("for (", 3, "for while do"));
    assert_true(string_is_among("do", 2, "for while do"));
    assert_false(string_is_among("whil", 4, "for while do"));
    assert_false(string_is_among("for while", 9, "for while do"));
    assert_false(string_is_among("", 0, "for while do"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_whole_word_is_among_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
