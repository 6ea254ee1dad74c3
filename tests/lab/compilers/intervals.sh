# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # programs have variables of their own, and common.bash sets some
# What is timed, and what the compiler is found to have done.
# shellcheck source=tests/lab/common.bash
source "$HEDDLE_SOURCE/tests/lab/common.bash"

test_the_example_gives_intervals_against_three_variants() {
    cp -r "$HEDDLE_SOURCE/examples/water" project
    cd project || exit
    # Only the newest clang has OpenMP.
    "$HEDDLE_CC" -fopenmp -include omp.h -x c -o /dev/null - <<<'int main(void) {}' 2>/dev/null ||
        sed -i 's/cflags: -fopenmp, //; s/^#pragma/\/\//' heddle.yaml tuned/forces.c
    run lab run --runs 1 --warmup 0 --workers 2
    expect_match out '^interval +serial +vector +parallel +speedup +efficiency$'
    expect_match out '^find_forces/loop1( +[0-9.]+ m?s.*){3}'
    expect_match out '^potential_energy/loop1 '
    expect_no_match out 'wrong|failed|differ in'
    run lab show find_forces/loop1 --json
    expect_json '[.cells[] | .file] == ["forces.c", "forces.c", "tuned/forces.c"]'
    expect_json '[.cells[] | any(.remarks[]; .vectorized)] == [false, true, true]'
    expect_json '(.cells[0].remarks | length > 0) and (.cells[2].source | test("omp parallel for"))'
}

test_loops_are_timed_however_they_are_left() {
    enter_project
    cp "$HEDDLE_SOURCE/tests/lab/programs/exits.c" .
    configure_lab 'workers: [2]'
    run lab run --runs 1 --json
    expect_json '[.rows[] | [.interval, .entries]] | sort == [["by_exit/loop1", 1], ["by_goto/loop1", 1],
        ["by_return/loop1", 1], ["main/loop1", 1], ["recurse/loop1", 7], ["set up", 1], ["total", 1]]'
    expect_json '.rows[0].seconds as $total | all(.rows[]; .seconds >= 0.002 and .seconds <= $total)'
    expect_json '([.rows[1:][].seconds] | add) <= .rows[0].seconds'
    run lab show 'set up' --json
    expect_json '.cells[0] | .end_line == .line + 2'
}
