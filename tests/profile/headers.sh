# shellcheck shell=bash
# What glibc's headers inline into a C program is the user's line.

test_a_call_through_a_header_is_placed_in_the_source() {
    cat >say.c <<'END'
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
static void say(const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    vprintf(format, rest);
    va_end(rest);
}
int main(int count, char **words) {
    for (int i = 0; i < 1000; i++)
        say("%d\n", atoi(words[count - 1]));
}
END
    run "$HEDDLE" profile say.c --json --all
    expect_no_match out /usr/include
    jq -e 'any(.sites[]; .line == 7 and (.callee | test("printf"))) and
        any(.sites[]; .line == 12 and .callee == "atoi")' out
}
