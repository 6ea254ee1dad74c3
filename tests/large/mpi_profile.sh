# shellcheck shell=bash
# Profiles of programs that MPI starts.
# shellcheck source=tests/project/common.bash
source "$HEDDLE_SOURCE/tests/project/common.bash"

set_up_mpi() {
    cp "$HERE/programs/uneven_ranks.c" .
    # shellcheck source=tests/support/mpi.bash
    source "$HEDDLE_SOURCE/tests/support/mpi.bash"
    target=(uneven_ranks.c --launcher 'mpirun -n 2')
}

line_of() {
    grep -n "// $1\$" uneven_ranks.c | cut -d: -f1
}

test_the_slowest_rank_is_shown_and_advice_is_merged() {
    set_up_mpi
    run "$HEDDLE" profile --json --cores 16 "${target[@]}"
    expect_json '.rank == 1 and .work == .ranks[1].work and .timed == 0'
    expect_json '[.ranks[] | [.rank, (.work / 6.4e6 | round)]] == [[0, 1], [1, 3]]'
    expect_json "[.advice[] | select(.line == $(line_of 'in both')) | [.exact, .ranks[].rank]] == [[true, 0, 1]]"
    expect_json "[.advice[] | select(.line == $(line_of 'in the first')) | [.run_gain, .ranks[].rank]] == [[1, 0]]"
    run "$HEDDLE" profile --once --cores 16 "${target[@]}"
    expect_match out '^profile +parallelism [0-9.]+, in rank 1, which limits the run$'
    expect_match out '^ +1 +[0-9.]+ million .* 100% +limits the run$'
    expect_count out 'note: parallelize the loop.*in every rank$' 1
}

test_a_crash_is_placed_in_the_rank_that_had_it() {
    set_up_mpi
    expect_status 4 "$HEDDLE" profile "${target[@]}" -- 0
    expect_match err "^uneven_ranks.c:$(line_of crashes): error"
}

test_scale_has_bounds_under_a_launcher() {
    set_up_mpi
    run "$HEDDLE" scale --json --cores 2 --runs 1 "${target[@]}"
    expect_json '.parallelism > 10 and [.runs[].most | round] == [1, 2]'
}
