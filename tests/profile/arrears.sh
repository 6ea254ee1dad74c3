# shellcheck shell=bash
# Time that is charged late.

# A site is charged its first millisecond all at once, on whichever thread is then running.
test_short_timed_calls_do_not_make_a_loop_uneven() {
    cat >parse.c <<'END'
#include <stdlib.h>
static const char *volatile digits = "123456789";
long numbers[150000];
int main(void) {
#pragma omp parallel for
    for (int i = 0; i < 150000; i++)
        numbers[i] = strtol(digits, NULL, 10);
}
END
    HEDDLE_CC=gcc run "$HEDDLE" profile --json --cores 64 parse.c
    jq -e '.work > 4e6 and .speedup.most > 20' out || fail "one thread has it all"
}
