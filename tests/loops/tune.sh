# shellcheck shell=bash
# `heddle loops auto` and `tune`. No test rests on which candidate is the fastest.
# shellcheck source=tests/loops/common.bash
source "$HEDDLE_SOURCE/tests/loops/common.bash"

product() {
    cat >old.c <<'END'
#include <stdio.h>
#include <time.h>
static double a[160][160], b[160][160], c[160][160];
int main(void) {
    int k = 0;
    while (k < 160 * 160) a[k / 160][k % 160] = b[k % 160][k / 160] = k % 7, k++;
#pragma scop
    for (int i = 0; i < 160; i++)
        for (int j = 0; j < 160; j++)
            for (int k = 0; k < 160; k++)
                c[j][i] += a[k][i] * b[k][j];
#pragma endscop
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    printf("%g\nclock %ld\n", c[3][5] + c[159][1], now.tv_nsec);
}
END
}

test_auto_gives_a_script_that_replays() {
    product
    run "$HEDDLE" loops auto old.c --cores 4 --json -o auto.c
    jq -er '.nests[0].script' out >steps
    run "$HEDDLE" loops apply old.c --script-file steps -o replayed.c
    expect_same_file auto.c replayed.c
    expect_match auto.c 'pragma omp parallel for'
    run "$HEDDLE" loops auto auto.c --cores 4 -o twice.c
    expect_same_file auto.c twice.c
}

test_auto_leaves_what_cannot_gain() {
    program old.c <<'END'
    for (int i = 0; i < 8; i++)
        a[0][i] += n;
END
    run "$HEDDLE" loops auto old.c --nest 4 -o new.c
    expect_match out 'left as it is'
    expect_same_file old.c new.c
}

test_tune_times_candidates_and_passes_over_timings() {
    product
    run "$HEDDLE" loops tune old.c --budget 1 --json -o new.c </dev/null
    jq -e '.nests[0] | .seconds <= .original_seconds and .candidates[1].runs > 0 and
        all(.candidates[]; .fault == null)' out
    run gcc -fopenmp new.c -o new
    run gcc old.c -o old
    expect_equal "$(./old | head -n 1)" "$(./new | head -n 1)"
}

test_a_candidate_with_other_output_never_wins() {
    program old.c <<'END'
    long *from = &a[0][0], *to = from + 1;
    for (int i = 0; i < n; i++)
        to[i] = from[i];
END
    run "$HEDDLE" loops tune old.c --nest 5 --disjoint all --script 'reverse([0], 1)' --budget 1 -o new.c </dev/null
    expect_match out 'candidate 1 is out: .*standard output'
    expect_no_match new.c 'i--'
    expect_status 4 "$HEDDLE" loops tune old.c --nest 5 --script 'reverse([0], 1)' --checker false </dev/null
    expect_match err 'two runs of the original do not agree'
}

test_tune_uses_a_projects_own_build_and_leaves_its_files() {
    product
    # shellcheck disable=SC2016 # make expands it
    printf 'program: old.c\n\t$(CC) -O2 old.c -o program\n' >Makefile
    printf 'build: make\nrun: ./program >result\n' >heddle.yaml
    cp old.c kept
    run "$HEDDLE" loops tune old.c --budget 1 --check-file result --json
    jq -e '.nests[0].candidates[1] | .runs > 0 and .fault == null' out
    expect_same_file kept old.c
    expect_no_file program
    expect_no_file result
}

test_tune_says_how_to_take_a_file_that_the_project_does_not_build() {
    product
    echo 'int main(void) {}' >main.c
    echo 'sources: [main.c]' >heddle.yaml
    expect_status 4 "$HEDDLE" loops tune old.c --budget 1
    expect_match err 'by itself, give its flags'
}

test_a_header_that_only_the_build_makes_is_found() {
    printf '%s\n' '#include "config.h"' 'int a[N];' 'int main(void) {' \
        '    for (int i = 0; i < N; i++) a[i] = i;' '}' >a.c
    printf 'build: echo "#define N 9" >config.h && cc a.c\nrun: ./a.out\n' >heddle.yaml
    expect_status 3 "$HEDDLE" loops show a.c
    run "$HEDDLE" race
    run "$HEDDLE" loops show a.c
    expect_match out 'for i: parallel'
}

test_an_output_that_is_a_link_stays_one() {
    product
    touch kept.c
    ln -s kept.c link.c
    run "$HEDDLE" loops auto old.c -o link.c
    test -L link.c
    expect_match kept.c 'int main'
}
