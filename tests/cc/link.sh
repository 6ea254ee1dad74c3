# shellcheck shell=bash
# Linking: the runtime joins whatever needs it, and nothing else.
# shellcheck source=tests/cc/common.bash
source "$HERE/common.bash"

test_archive_and_static() {
    use fib.c main.c
    run_quietly cc -c fib.c
    ar rcs libfib.a fib.o
    run_quietly cc -static main.c -L. -lfib
    CILK_NWORKERS=2 expect_output 610 ./a.out
}

test_shared_libraries() {
    use fib.c main.c plain.c
    run_quietly cc -shared -fPIC -s -Wl,--no-undefined fib.c -o libfib.so
    run host main.c ./libfib.so
    CILK_NWORKERS=2 expect_output 610 ./a.out
    run readelf --dynamic libfib.so
    expect_match out NODELETE
    run_quietly cc -shared -fPIC plain.c -o libplain.so
    run readelf --dynamic libplain.so
    expect_no_match out NODELETE
}

test_link_time_optimization() {
    use fib.c main.c
    run_quietly cc -O2 -flto -c fib.c
    run_quietly cc -O2 -flto main.c fib.o
    CILK_NWORKERS=2 expect_output 610 ./a.out
}

test_plain_program_is_unchanged() {
    use plain.c
    host plain.c -o expected
    run_quietly cc plain.c -o actual
    expect_same_file expected actual
}

test_partial_link_takes_no_runtime() {
    use fib.c main.c
    run_quietly cc -c fib.c main.c
    run_quietly cc -r fib.o main.o -o both.o
    expect_no_match both.o CILK_NWORKERS
    run_quietly cc -shared -nostdlib -fPIC fib.c -o bare.so
    expect_no_match bare.so CILK_NWORKERS
    run_quietly cc both.o
    expect_output 610 ./a.out
}

test_tools_instrument_every_file() {
    use fib.c main.c
    for tool in race profile; do
        HEDDLE_TOOL=$tool run_quietly cc -Werror -O1 -flto -c fib.c main.c
        run nm --undefined-only fib.o
        expect_match out __heddle_on_spawn
        run nm --undefined-only main.o
        expect_match out '__tsan_|__heddle_'
        run_quietly cc --heddle-tool=$tool fib.o main.o
        run nm --defined-only a.out
        expect_match out __heddle_on_spawn
    done
}

test_system_header_keeps_its_destructor() {
    mkdir system
    printf '%s\n' '#include <stdio.h>' \
        'static inline __attribute__((destructor)) void last(void) { puts("bye"); }' >system/last.h
    printf '%s\n' '#include <last.h>' 'int main(void) { _Cilk_sync; }' >main.c
    run_quietly cc -isystem system main.c
    expect_output bye ./a.out
}
