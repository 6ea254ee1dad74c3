# shellcheck shell=bash
# shellcheck disable=SC2016 # makefiles have variables of their own
# heddle init, trust and doctor.
# shellcheck source=tests/project/common.bash
source "$HERE/common.bash"

test_loose_sources() {
    write_program 'src/my sim.c' racy 'int helper(void); helper();'
    put src/helper.c '#include "deep/helper.h"' 'int helper(void) { return ONE; }'
    put include/deep/helper.h '#define ONE 1'
    put tests/check.c 'int main(void) { return 1; }'
    run "$HEDDLE" init
    expect_match heddle.yaml '^sources: \[src/my sim.c, src/helper.c\]$'
    expect_match out 'race on .total'
    expect_output "$(pwd -P)" "$HEDDLE" trust --list
}

test_makefile() {
    enter_project sim
    write_program sim.c fixed 'if (argc < 2) return 1;'
    put a_test.c 'int main(void) { return 0; }'
    put Makefile 'all: a_test sim'
    expect_status 4 "$HEDDLE" init
    expect_match err '^heddle.yaml:4:.*exited with status 1'
    expect_match err 'given no arguments'
    run "$HEDDLE" init --force -- 10 'a: b'
    expect_match heddle.yaml "^run: \"./sim 10 'a: b'\""
    expect_no_file sim
}

test_makefile_with_a_program_that_does_not_build() {
    write_program good.c fixed
    put bad.c wrong
    put Makefile 'all: bad good'
    run "$HEDDLE" init
    expect_match heddle.yaml '^build: make good '
}

test_autotools_before_autoreconf() {
    write_program a.c fixed
    put configure.ac
    run "$HEDDLE" init --no-try
    expect_match heddle.yaml '^build: .*autoreconf'
}

test_cmake() {
    write_program main.c fixed
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)' 'project(p C)' 'add_executable(solver main.c)'
    put Makefile '# CMAKE generated file: DO NOT EDIT!'
    run "$HEDDLE" init
    expect_match heddle.yaml '^run: ./build/solver '
    expect_match out 'no races'
}

test_it_keeps_a_file_that_is_there() {
    expect_status 2 "$HEDDLE" init
    expect_no_file heddle.yaml
    write_program a.c fixed
    configure 'sources: a.c'
    run "$HEDDLE" init
    expect_equal 'sources: a.c' "$(<heddle.yaml)"
    run "$HEDDLE" init --force --no-try a.c -D N=1
    expect_match heddle.yaml '^cflags: -D N=1 '
}

test_trust() {
    enter_project
    configure 'version: 1'
    enter_project inner
    run "$HEDDLE" trust
    expect_output "$(dirname "$(pwd -P)")" "$HEDDLE" trust --list
    expect_status 2 "$HEDDLE" trust --revoke .
    expect_match err 'through a folder above'
    run "$HEDDLE" trust --revoke
    expect_output '' "$HEDDLE" trust --list
    expect_status 2 "$HEDDLE" trust nowhere
    expect_status 2 "$HEDDLE" trust ../heddle.yaml
    expect_match err 'is not a folder'
}

test_doctor() {
    run "$HEDDLE" doctor --json
    expect_json '[.checks[] | select(.state == "ok") | .name] | index("race") and index("profile") and index("memory") and index("openmp")'
    configure 'buld: make'
    HEDDLE_CC=no-such-compiler expect_status 2 "$HEDDLE" doctor
    expect_match out '^broken +compiler .*no-such-compiler'
    expect_match out "^broken +project +heddle.yaml:1: .*'build'"
}

test_a_program_behind_a_libtool_script() {
    write_program a.c fixed
    put wrapper '#!/bin/sh' 'exec .libs/sim'
    put Makefile 'sim:' $'\tmkdir -p .libs && $(CC) a.c -o .libs/sim && install wrapper sim'
    run "$HEDDLE" init
    expect_match heddle.yaml '^run: ./sim '
}

test_hints_for_missing_libraries() {
    put n.c 'int n(void) { return 0; }'
    put a.c 'int n(void); int main(void) { return n(); }'
    configure 'build: cc -shared -fPIC n.c -o libn.so && cc a.c -L. -ln' 'run: ./a.out'
    expect_status 4 "$HEDDLE" race
    expect_match err 'note: .*LD_LIBRARY_PATH'
    configure 'build: echo "ld - cannot find -lomp" >&2; false' 'run: ./a.out'
    expect_status 3 "$HEDDLE" race
    expect_match err 'note: .*libomp-dev'
}

test_a_second_build_system_when_the_first_fails() {
    write_program main.c fixed
    put Makefile 'solver: main.c' $'\tno-such-cc main.c -o solver'
    expect_status 3 "$HEDDLE" init
    expect_match err "note: the makefile needs 'no-such-cc'"
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)' 'project(p C)' 'add_executable(solver main.c)'
    run "$HEDDLE" init --force
    expect_match heddle.yaml '^run: ./build/solver '
}

test_builds_in_folders() {
    write_program 'with cilk/main.c' fixed
    put 'with cilk/Makefile' 'main:'
    put docs/Makefile
    run "$HEDDLE" init --no-try
    expect_match heddle.yaml "^build: make -C 'with cilk' "
    write_program serial/main.c fixed
    put serial/CMakeLists.txt
    expect_status 2 "$HEDDLE" init --force --no-try
    expect_match err 'a program of its own: serial, with cilk$'
    rm serial/CMakeLists.txt 'with cilk/Makefile'
    expect_status 2 "$HEDDLE" init --force --no-try
    expect_match err 'a program of its own: serial, with cilk$'
}
