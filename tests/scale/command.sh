# shellcheck shell=bash
# `heddle scale` as a user meets it. Nothing here depends on how long a run takes.

# It notes the workers and the input of each run, and fails on as many workers as its argument.
write_program() {
    cat >'a<b>.c' <<'END'
#include <cilk/cilk.h>
#include <stdio.h>
#include <stdlib.h>
static const char *workers;
// Before the profile begins, which would count a wait for the disk.
__attribute__((constructor(99))) static void note_run(void) {
    workers = getenv("CILK_NWORKERS") ? getenv("CILK_NWORKERS") : "profile";
    fprintf(fopen("runs", "a"), "%s%c ", workers, getchar());
}
int main(int count, char **words) {
    cilk_for (int task = 0; task < 3; task++)
        for (int i = 0; i < 1000000; i++)
            __asm__ volatile("nop");
    puts("done");
    return count > 1 && atoi(words[1]) == atoi(workers) ? fputs("broke\n", stderr) : 0;
}
END
    unset CILK_NWORKERS
}

test_every_number_of_workers_is_run_with_the_same_input() {
    write_program
    echo + | run "$HEDDLE" scale --cores 4 --runs 2 --json --svg chart.svg 'a<b>.c'
    expect_equal 'profile+ 1+ 2+ 3+ 4+ 1+ 2+ 3+ 4+ ' "$(<runs)"
    expect_count err '^done$' 1
    expect_equal '[[1,10,10],[2,15,20],[3,18,30],[4,20,30]]' \
        "$(jq -c '[.runs[] | [.workers, (.least, .most | . * 10 | round)]]' out)"
    jq -e '.runs[0].seconds as $one | all(.runs[]; .speedup * .seconds / $one - 1 | fabs < 1e-9)' out
    expect_count chart.svg '<circle.*<title>On ' 4
    expect_match chart.svg '>a&#60;b&#62;.c|a&#60;b&#62;.c.?<'
}

test_text() {
    write_program
    run "$HEDDLE" scale --cores 2 --runs 1 'a<b>.c' </dev/null
    expect_match out '^scale +[0-9.]+ times as fast on 2 workers, .* the predicted 1.50 to 2.00$'
    expect_match out '^ +1 +[0-9.]+ (m|µ)?s +1.00 +1.00 +─+●$'
}

test_a_failure_names_the_workers() {
    write_program
    expect_status 4 "$HEDDLE" scale --cores 3 'a<b>.c' -- 2 </dev/null
    expect_match err "its run for '2 workers'"
    expect_match err '^ +broke$'
    expect_no_match out 'times as fast'
}

test_too_many_workers_are_refused() {
    write_program
    expect_status 2 "$HEDDLE" scale --cores 5000 'a<b>.c'
    expect_match err 'at most 4096'
}
