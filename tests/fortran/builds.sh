# shellcheck shell=bash
# `heddle fc`, and the order and place of modules in each kind of build.
# shellcheck source=tests/fortran/common.bash
source "$HEDDLE_SOURCE/tests/fortran/common.bash"

test_drop_in() {
    write_sources
    put fib.c '#include <cilk/cilk.h>' 'static void none(void) {}' 'void f(void) { cilk_spawn none(); }'
    run_quietly "$HEDDLE" fc -c c_sizes.f
    run_quietly "$HEDDLE-fc" -fopenmp b_solver.f90 a_main.f90 fib.c -o sim
    run ./sim
    expect_file solver.mod
    HEDDLE_FC=no-such-compiler expect_status 1 "$HEDDLE" fc a_main.f90
    expect_match err 'HEDDLE_FC'
}

test_errors_name_the_users_line() {
    # shellcheck disable=SC2016
    put bad.F90 '#define N 4' 'program bad' '!$omp parallel do' 'do i = 1, N' 'x = (' 'end do' 'end'
    expect_status 3 "$HEDDLE" race bad.F90
    expect_match err '^bad.F90:5:'
    expect_no_match err 'heddle_|refused'
}

test_sources_on_the_command_line() {
    write_sources
    run "$HEDDLE" race a_main.f90 b_solver.f90 c_sizes.f -std=f95
    expect_match out 'checked +1 of 1'
    expect_no_modules
    # The modules of the user's own build are then out of date.
    run gfortran -c c_sizes.f
    set_step 1
    expect_status 1 "$HEDDLE" race a_main.f90 b_solver.f90 c_sizes.f
    expect_match out "^b_solver.f90:8:.*race on 'a\(i\)'.* in solve"
    expect_match out '^b_solver.f90:6: note'
}

expect_rebuild_finds_race() {
    run "$HEDDLE" race
    expect_match out 'checked +1 of 1'
    set_step 1
    expect_status 1 "$HEDDLE" race
    expect_match out "^b_solver.f90:8:.*race on 'a\(i\)'"
    expect_no_modules
}

test_listed_sources() {
    enter_project
    write_sources
    run "$HEDDLE" init --no-try
    expect_match heddle.yaml '^sources: \[a_main.f90, b_solver.f90, c_sizes.f\]'
    expect_rebuild_finds_race
}

test_makefile_that_knows_no_dependencies() {
    enter_project
    write_sources
    # shellcheck disable=SC2016
    put Makefile "FC = $(command -v gfortran)" 'sim: c_sizes.o b_solver.o a_main.o' \
        $'\tgfortran -fopenmp $^ -o $@' '%.o: %.f90' $'\t$(FC) -fopenmp -c $<'
    configure 'build: make' 'run: ./sim'
    expect_rebuild_finds_race
}

test_cmake() {
    enter_project
    write_sources
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.16)' 'project(sim Fortran)' \
        'add_compile_options(-fopenmp)' 'add_link_options(-fopenmp)' \
        'add_executable(sim a_main.f90 b_solver.f90 c_sizes.f)'
    configure 'build: cmake -G Ninja -S . -B build && cmake --build build' 'run: build/sim'
    expect_rebuild_finds_race
}
