# shellcheck shell=bash
# shellcheck disable=SC2016 # makefiles and scripts have variables of their own
# A command that succeeds may still leave code unchecked, or lead out of its mirror.
# shellcheck source=tests/project/common.bash
source "$HERE/common.bash"

test_a_crash_in_a_script_that_goes_on() {
    write_program a.c fixed 'abort();'
    put run.sh './a' 'echo done'
    local shell tool
    for shell in sh bash; do
        configure 'sources: a.c' "run: $shell run.sh"
        for tool in race memory; do
            LC_ALL=C expect_status 4 "$HEDDLE" $tool
            expect_match err 'crashed with SIGABRT'
            expect_no_match out 'no races|no memory'
        done
    done
}

test_a_crash_of_which_the_shell_says_nothing() {
    write_program a.c fixed 'abort();'
    put run.sh 'exec 2>/dev/null' './a' 'echo done'
    configure 'sources: a.c' 'run: sh run.sh'
    run "$HEDDLE" race
    expect_match out '^a.c:12: warning: a signal ended a process here'
}

test_a_process_that_outlasts_the_run() {
    write_program a.c fixed
    configure 'sources: a.c' 'run: ./a; (sleep 20; ./a) &'
    run "$HEDDLE" race
    expect_match out '^heddle.yaml:2:.*warning: this ended before a process'
    run "$HEDDLE" check
    expect_count out 'warning: this ended' 1
    configure 'sources: a.c' 'run: ./a & ./a; wait'
    run "$HEDDLE" race
    expect_no_match out warning
}

test_a_second_program_that_is_not_instrumented() {
    put a.c 'int main(void) { return 0; }'
    put run.sh ./a ./b
    local build command
    build="build: cc a.c -o a && $(command -v gcc) a.c -o b"
    for command in './a && ./b' 'sh run.sh'; do
        configure "$build" "run: $command"
        run "$HEDDLE" race
        expect_count out warning 1
        expect_match out '^heddle.yaml:2:.*warning: ./b was not instrumented'
    done
    configure "$build" 'run: ./a b'
    local tool
    for tool in race memory profile; do
        run "$HEDDLE" $tool
        expect_no_match out 'not instrumented'
    done
}

test_openmp_without_its_flag() {
    put a.c 'int a[9]; int main(void) {' '#pragma omp parallel for' 'for (int i = 0; i < 9; i++) a[i] = i; }'
    configure 'build: cc a.c' 'run: ./a.out'
    run "$HEDDLE" race
    expect_match out '^a.c:2: warning: .*-fopenmp'
    configure 'build: cc -fopenmp a.c' 'run: ./a.out'
    run "$HEDDLE" race
    expect_no_match out warning
}

test_the_full_path_in_a_command_or_a_script() {
    enter_project
    write_program a.c fixed
    put result precious
    local root
    for root in "$(pwd -P)" '$HOME/project'; do
        configure "build: cd $root && cc a.c -o a" 'run: ./a'
        HOME=$(dirname "$PWD") expect_status 2 "$HEDDLE" race
        expect_match err '^heddle.yaml:1:.*full path'
    done
    put run.sh "# cd $(pwd -P)" "cd \"$(pwd -P)\"" './a >result'
    configure 'sources: a.c' 'run: sh run.sh'
    expect_status 2 "$HEDDLE" race
    expect_match err '^run.sh:2: error: .*full path'
    expect_equal precious "$(<result)"
    expect_no_file a
}

test_full_paths_that_do_no_harm() {
    enter_project
    write_program a.c fixed
    put .venv/tool
    put ../project.dat
    configure 'sources: a.c' "run: ./a && cat $(pwd -P)/.venv/tool $(pwd -P).dat $(pwd -P)/../project.dat"
    run "$HEDDLE" race
    expect_match out 'no races'
}

test_the_full_path_in_a_makefile() {
    enter_project
    write_program a.c fixed
    put a.o precious
    put Makefile "TOP = $(pwd -P)" 'a:' $'\t$(CC) -c a.c -o $(TOP)/a.o'
    configure 'build: make' 'run: ./a'
    expect_status 3 "$HEDDLE" race
    expect_match err 'among your own files'
    expect_equal precious "$(<a.o)"
}

test_a_compiler_that_cmake_is_given_by_path() {
    put a.c 'int main(void) { return 0; }'
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)' "set(CMAKE_C_COMPILER $(command -v gcc))" \
        'project(p C)' 'add_executable(a a.c)'
    configure 'build: cmake -S . -B build && cmake --build build' 'run: build/a'
    expect_status 4 "$HEDDLE" race
    expect_match err '^CMakeLists.txt:2: error: .*not instrumented'
}

test_cilk_that_the_build_leaves_out() {
    put parallel.h '#ifdef CILK' '#include <cilk/cilk.h>' '#else' '#define cilk_for for' '#endif'
    put a.c '#include "parallel.h"' 'int a[9]; int main(void) { cilk_for (int i = 0; i < 9; i++) a[i] = i; }'
    configure 'build: cc a.c' 'run: ./a.out'
    run "$HEDDLE" race
    expect_match out '^parallel.h:2: warning: .*no parallel code'
    configure 'build: cc -DCILK a.c' 'run: ./a.out'
    run "$HEDDLE" race
    expect_count out warning 0
}

test_tools_that_run_a_plain_program_do_not_doubt_it() {
    write_program a.c fixed
    configure 'build: cc a.c -o a' 'run: ./a'
    local tool
    for tool in scale trace; do
        run "$HEDDLE" $tool
        expect_count out 'not instrumented' 0
    done
}
