# shellcheck shell=bash
# `heddle profile` and `heddle scale` on OpenMP, for each host that has it.

# shellcheck source=tests/advice/common.bash
source "$HERE/../advice/common.bash"

test_random_programs() {
    "$HEDDLE" cc --heddle-tool=profile -fopenmp "$HERE/random_openmp.c" -o program
    local seed expected
    for seed in {1..60}; do
        rm -f records
        expected=$(OMP_NUM_THREADS=$((2 + seed % 4)) HEDDLE_RECORDS=records ./program "$seed")
        awk -v expected="$expected" '
            function near(counted, graph) { return counted > graph && counted < 1.01 * graph }
            $1 == "spawn" { tasks += $7 + $17 + $27 }
            $1 == "program" { work = $4; span = $5 }
            END { split(expected, graph); print work, span, tasks + 0
                  exit !(near(work, graph[1]) && near(span, graph[2]) && tasks == graph[3]) }
        ' records >out || fail "seed $seed should give $expected"
    done
}

test_an_uneven_schedule_is_the_first_advice() {
    run "$HEDDLE" profile --cores 2 "$HERE/openmp/static_blocks.c" "$HERE/burn.c"
    expect_match out 'on 2 cores +1.4 times as fast'
    expect_match out '^ +uneven +2[0-9]% of the time .*static_blocks.c:6$'
    expect_match out 'static_blocks.c:6: note: balance the threads in main: 1.3'
    expect_match out 'static_blocks.c:6 +omp parallel for +1 +100%'
    expect_match out 'static_blocks.c:6 +16 +8.5 +1.9$'
    expect_no_match out 'GOMP|kmpc|omp_fn|outlined|loop in main'
}

test_what_if_sees_another_thread_take_over() {
    cat >paths.c <<'END'
#include <omp.h>
void burn(int);
static __attribute__((noinline)) void first(void) {
    if (omp_get_thread_num() == 0) burn(10);
    if (omp_get_thread_num() == 1) burn(8);
#pragma omp barrier
}
int main(void) {
#pragma omp parallel
    {
        first();
        burn(5);
    }
}
END
    run "$HEDDLE" profile --json --cores 2 paths.c "$HERE/burn.c"
    expect_json '.sites[] | select(.line == 4) | .slack > 1.95e6 and .slack < 2.05e6'
    expect_json '.sites[] | select(.line == 11) | .slack > 9.9e6 and .slack < 10.1e6'
}

write_fib() {
    cat >fib.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
static long fib(int n) {
    long x, y;
    if (n < 2)
        return n;
#pragma omp task shared(x)
    x = fib(n - 1);
    y = fib(n - 2);
#pragma omp taskwait
    return x + y;
}
int main(int count, char **words) {
#pragma omp parallel
#pragma omp single
    fib(atoi(words[1]));
    struct rusage usage;
    if (count > 2 && getrusage(RUSAGE_SELF, &usage) == 0)
        printf("%ld\n", usage.ru_maxrss);
}
END
}

test_tasks_repeat_exactly_in_flat_memory() {
    write_fib
    run "$HEDDLE" profile --json --cores 4 fib.c -- 24
    expect_json '.parallelism > 1000 and .advice[0].strategy == "coarsen" and .advice[0].line == 8'
    expect_json 'all(.sites[]; .function == "fib" or .function == "main")'
    run "$HEDDLE" profile --json --cores 4 fib.c -- 24
    expect_json '.work == .previous.work and .span == .previous.span'
    "$HEDDLE" cc --heddle-tool=profile -fopenmp fib.c -o fib
    (($(./fib 28 memory) < $(./fib 12 memory) + 1024)) || fail "it grew by a megabyte or more"
}

test_a_vectorised_loop_stays_so() {
    cat >add.c <<'END'
float a[1 << 20], b[1 << 20];
int main(void) {
#pragma omp parallel for
    for (int i = 0; i < 1 << 20; i++)
        a[i] += b[i];
}
END
    run "$HEDDLE" profile --json -O3 add.c
    expect_json '.work < 2.5 * 1048576 and .parallelism > 100'
}

test_what_cannot_be_followed_is_named() {
    cat >stuck.c <<'END'
#include <omp.h>
int main(void) {
    omp_lock_t lock;
    omp_init_lock(&lock);
#pragma omp parallel
    omp_set_lock(&lock);
}
END
    expect_status 4 "$HEDDLE" profile stuck.c
    expect_match err 'cannot follow a deadlock'
}

test_scale_allows_for_the_schedule_on_each_number_of_threads() {
    run "$HEDDLE" scale --json --cores 4 --runs 1 "$HERE/openmp/static_blocks.c" "$HERE/burn.c"
    expect_equal '[10,14,19,23]' "$(jq -c '[.runs[].most * 10 | round]' out)"
}

test_faster_code_holds_its_lock_for_less() {
    cat >lock.c <<'END'
#include "burn.h"
int main(void) {
#pragma omp parallel for
    for (int i = 0; i < 200; i++) {
        burn(1);
#pragma omp critical
        burn(1);
    }
}
END
    run "$HEDDLE" profile --json --cores 64 -I "$HERE" lock.c "$HERE/burn.c"
    expect_json '.sites[] | select(.kind == "loop") | .what_if.twice_as_fast.gain | . > 1.9 and . < 2.05'
    expect_json '.sites[] | select(.callee == "burn" and .line == 5) | .what_if.twice_as_fast.gain < 1.05'
    expect_json '.sites[] | select(.callee == "burn" and .line == 7) | .what_if.twice_as_fast.gain > 1.85'
    expect_json '.advice[0] | .line == 6 and (.title | test("lock"))'
}

test_a_cut_off_ends_both_tasks_of_a_recursion() {
    cat >fib.c <<'END'
long fib(int n) {
    if (n < 2)
        return n;
    long x, y;
#pragma omp task shared(x)
    x = fib(n - 1);
#pragma omp task shared(y)
    y = fib(n - 2);
#pragma omp taskwait
    return x + y;
}
int main(void) {
#pragma omp parallel
#pragma omp single
    fib(20);
}
END
    run "$HEDDLE" profile --json --cores 2 fib.c
    expect_json '.advice[0] | .strategy == "coarsen" and .gain > 4'
}
