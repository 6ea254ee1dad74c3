// Lists, texts and arenas, across the sizes at which they grow.
#include "base/arena.h"
#include "base/list.h"
#include "base/text.h"
#include "support/unit.h"

#include <stdalign.h>
#include <string.h>

static void a_list_can_add_its_own_item(void **state) {
    (void)state;
    LIST(int) numbers = {0};
    LIST_ADD(&numbers, 1);
    while (numbers.count < 100)
        LIST_ADD(&numbers, numbers.items[numbers.count - 1] + 1);
    int sum = 0;
    LIST_EACH (number, &numbers)
        sum += *number;
    assert_int_equal(sum, 5050);
    LIST_FREE(&numbers);
    LIST_EACH (number, &numbers)
        fail();
}

static void a_text_always_ends_in_nul(void **state) {
    (void)state;
    Text text = {0};
    assert_string_equal(text_string(&text), "");
    for (size_t i = 1; i <= 200; i++) {
        text_print(&text, "%03zu", i);
        assert_int_equal(strlen(text_string(&text)), 3 * i);
    }
    char *released = text_release(&text);
    assert_string_equal(released + 594, "199200");
    assert_int_equal(text.length, 0);
    free(released);
}

static void an_arena_gives_zeroed_aligned_memory(void **state) {
    (void)state;
    Arena arena = {0};
    for (size_t size = 1; size < 2000000; size = 3 * size + 1) {
        char *block = arena_take(&arena, size);
        assert_int_equal((uintptr_t)block % alignof(max_align_t), 0);
        assert_null(memchr(block, 1, size));
        memset(block, 1, size);
    }
    arena_free(&arena);
}

static void bisection_counts_as_a_scan_does(void **state) {
    (void)state;
    LIST(size_t) numbers = {0};
    for (size_t count = 0; count < 20; count++) {
        for (size_t limit = 0; limit < 12; limit++) {
            size_t below = 0;
            LIST_EACH (number, &numbers)
                below += *number < limit;
            assert_int_equal(LIST_BISECT(number, &numbers, *number < limit), below);
        }
        LIST_ADD(&numbers, count / 2);
    }
    LIST_FREE(&numbers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_can_add_its_own_item),
        cmocka_unit_test(a_text_always_ends_in_nul),
        cmocka_unit_test(an_arena_gives_zeroed_aligned_memory),
        cmocka_unit_test(bisection_counts_as_a_scan_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
