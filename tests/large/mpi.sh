# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # commands have variables of their own, and common.bash sets some
# Programs that MPI builds and starts.
# shellcheck source=tests/watch/common.bash
source "$HEDDLE_SOURCE/tests/watch/common.bash"

set_up_mpi() {
    enter_project
    bring ranks.c
    # shellcheck source=tests/support/mpi.bash
    source "$HEDDLE_SOURCE/tests/support/mpi.bash"
}

expect_one_race() {
    expect_json '[.races[] | [.variable, .accesses[0].line]] == [["sum", 16]] and .complete and .not_run == []'
}

test_two_ranks_give_one_finding() {
    set_up_mpi
    put Makefile 'CC = mpicc' 'CFLAGS = -O2 -fopenmp' 'ranks: ranks.c'
    configure 'build: make' 'run: mpirun -n 2 ./ranks'
    expect_status 1 "$HEDDLE" race --json
    expect_one_race
    echo 'CFLAGS += -DMENDED' >>Makefile
    run "$HEDDLE" race
    expect_match out '^10000$'
    expect_match out '^race +no races$'
}

test_sources_that_include_mpi_get_its_wrapper() {
    set_up_mpi
    expect_status 1 "$HEDDLE" race ranks.c --launcher 'mpirun -n 2' --json
    expect_one_race
    jq -e '.not_instrumented == []' out
    expect_status 2 "$HEDDLE" race ranks.c --launcher 'mpirnu -n 2'
    expect_match err "'mpirnu' was not found"
    sed -i 's/rest\[i\] = all/rest[i + 1] = all/' ranks.c
    configure 'sources: ranks.c' 'run: mpirun -n 2 ./ranks'
    expect_status 1 "$HEDDLE" memory --json
    expect_json '[.errors[].line] | unique == [21]'
}
