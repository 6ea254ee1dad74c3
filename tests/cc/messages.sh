# shellcheck shell=bash
# Errors and warnings: once each, at the user's line, and none that is false.
# shellcheck source=tests/cc/common.bash
source "$HERE/common.bash"

# Writes a.c, in which the given lines start at line 5.
with_cilk() {
    printf '%s\n' '#include <cilk/cilk.h>' 'void work(int);' 'void parallel(void);' \
        'void parallel(void) { cilk_spawn work(1); work(2); }' "$@" >a.c
}

test_none_from_any_standard() {
    use forms.c
    for standard in c89 gnu99 c11 c2x; do
        run_quietly cc -std=$standard -pedantic -Wall -Wextra -Wshadow -Werror -c forms.c
    done
    run_quietly cc forms.o
    expect_output 4953 ./a.out
}

test_warnings_come_once() {
    with_cilk '#warning early' 'static void idle(void) {}' 'int f(int n) { if (n) return 1; }'
    run cc -Wall -c a.c
    expect_count err '^a.c:5:.*warning: .*early' 1
    expect_count err '^a.c:6:.*warning: .*idle' 1
    expect_count err '^a.c:7:.*warning: .*return-type' 1
    expect_count err 'warning: ' 3
    run_quietly cc -Wall -w -c a.c
}

test_notes_come_once() {
    with_cilk '#pragma message "hello"'
    run cc -c a.c
    expect_count err '^a.c:5:.*hello' 1
}

test_macros_expand_once() {
    with_cilk '#undef linux' 'int linux;'
    run_quietly cc -c a.c
}

test_comments_and_macros_still_count() {
    with_cilk '#define SAME(a, b) ((a) == (b))' 'int f(int n) {' 'switch (n) {' \
        'case 0: n++; /* fall through */' 'case 1: if (SAME(n, 1)) return 2;' '} return n; }'
    run_quietly cc -Wall -Wextra -Werror -c a.c
}

test_werror_leaves_no_output() {
    with_cilk 'int f(void) { int unused; return 0; }'
    expect_status 1 cc -Wall -Werror -c a.c
    expect_count err '^a.c:5:.*error: unused variable' 1
    expect_no_file a.o
    expect_status 1 cc -Wall -Werror -S a.c -o -
    expect_empty out
}

test_errors_come_once() {
    for line in 'int f(void) { return missing; }' 'void f(void) { cilk_spawn work(1) }' \
        '#include "absent.h"'; do
        with_cilk "$line"
        expect_status 1 cc -c a.c
        expect_count err '^a.c:5:.*error: ' 1
        expect_count err 'error: ' 1
        expect_no_match err __heddle
        expect_no_file a.o
    done
}

test_every_source_is_heard() {
    with_cilk 'int f(void) { return first; }'
    echo 'int g(void) { return second; }' >b.c
    expect_status 1 cc a.c b.c
    expect_match err '^a.c:5:.*first'
    expect_match err '^b.c:1:.*second'
    expect_no_file a.out
}

test_misuse() {
    with_cilk 'void f(void) {' '    int unused;' '    cilk_for (int i = 0; i < 9; i++)' '        break;' '}'
    expect_status 1 cc -Wall -c a.c
    expect_count err '(error|warning): ' 1
    expect_match err '^a.c:8:9: error: .*break'
    expect_match err '^    8 \|         break;$'
    expect_match err '^      \|         \^$'
    expect_no_match err $'\e'
    expect_no_file a.o
    expect_status 1 cc -fdiagnostics-color=always -c a.c
    expect_match err $'\e\\[1;31merror'
}

test_own_warnings_obey_options() {
    with_cilk 'void f(void) { cilk_spawn work(1); cilk_sync; }'
    run cc -Werror -c a.c
    local name
    name=$(sed -n 's/^a.c:5:.*\[-W\(cilk-[a-z-]*\)\]$/\1/p' err)
    [[ $name ]] || fail "no message names its option"
    run_quietly cc -w -c a.c
    run_quietly cc -Werror "-Wno-$name" -c a.c
    run cc "-Werror=$name" "-Wno-error=$name" -c a.c
    expect_status 1 cc "-Werror=$name" -c a.c
    expect_match err "^a.c:5:.*error: .*\[-Werror=$name\]"
    expect_no_file a.o
}

test_cilk_in_cxx() {
    use fib.c main.c
    mv fib.c fib.cpp
    mv main.c main.cpp
    run_quietly "$HEDDLE" c++ -Wall fib.cpp main.cpp
    expect_output 610 ./a.out
    run_quietly "$HEDDLE" c++ --serial -Wall fib.cpp main.cpp
    expect_output 610 ./a.out
}

test_bad_options() {
    use plain.c
    expect_status 1 cc plain.c -o
    expect_match err "missing argument to '-o'"
    expect_status 1 cc -fcilktool=cilkscale-benchmark plain.c
    expect_match err 'heddle scale'
    expect_status 1 cc --heddle-tool=nonesuch plain.c
    expect_match err "no tool 'nonesuch'.*race"
    use fib.c
    expect_status 1 cc --no-such-option -c fib.c
    expect_count err no-such-option 1
}
