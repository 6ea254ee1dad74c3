# shellcheck shell=bash
# shellcheck disable=SC2016 # the variables in single quotes are jq's
# What-if against an independent answer: the profile of the program with that change really made.

# shellcheck source=tests/advice/common.bash
source "$HERE/common.bash"

prelude() {
    cat <<'END'
#include <cilk/cilk.h>
#include <stdlib.h>
#define TEN(text) text text text text text text text text text text
#define STEP __asm__ volatile(TEN(TEN("nop\n")))
static long size[8];
static __attribute__((noinline)) void called(long n) { for (long i = 0; i < n; i++) STEP; }
static inline __attribute__((always_inline)) void inlined(long n) { for (long i = 0; i < n; i++) STEP; }
static void top(void);
int main(int count, char **words) { for (int i = 1; i < count; i++) size[i] = atol(words[i]); top(); }
END
}

# The site numbered N does size[N] steps, and its line ends in `// N`.
random_program() {
    local function part site=0 statements
    statements=('called(size[N]);' 'inlined(size[N]);' 'cilk_spawn called(size[N]);'
        'for (long i = 0; i < size[N]; i++) STEP;' 'cilk_for (int i = 0; i < 3; i++) called(size[N]);')
    prelude
    echo 'static void f0(void) {}'
    for function in 1 2 3; do
        echo "static __attribute__((noinline)) void f$function(void) {"
        for part in 1 2; do
            echo "    cilk_spawn f$((RANDOM % function))();"
            site=$((site + 1))
            echo "    ${statements[(site + $1) % 5]//N/$site} // $site"
            ((RANDOM % 3 || part == 2)) || echo "    cilk_sync;"
        done
        echo "}"
    done
    echo 'static void top(void) { cilk_spawn f3(); cilk_spawn f2(); f1(); }'
}

# span_with SITE SIZE: of ./program, from its raw records.
span_with() {
    local changed=("${sizes[@]}")
    changed[$1 - 1]=$2
    rm -f records
    HEDDLE_RECORDS=records ./program "${changed[@]}"
    awk '$1 == "program" { print $5 }' records
}

test_random_programs() {
    local seed site line sizes asked overtaken=0
    for seed in 1 2 3; do
        RANDOM=$seed
        random_program $seed >program.c
        sizes=() asked=()
        for site in 1 2 3 4 5 6; do
            sizes+=($((2000 + RANDOM % 8000)))
            asked+=(--what-if "program.c:$(grep -n "// $site\$" program.c | cut -d : -f 1)")
        done
        "$HEDDLE" cc --heddle-tool=profile program.c -o program
        run "$HEDDLE" profile --json program.c "${asked[@]}" -- "${sizes[@]}"
        for site in 1 2 3 4 5 6; do
            line=${asked[2 * site - 1]#*:}
            expect_json ".span as \$span | [.sites[] | select(.line == $line)] | length > 0 and all(
                .what_if.exact and
                (.what_if.twice_as_fast.span - $(span_with $site $((sizes[site - 1] / 2))) | fabs) < \$span / 100 and
                (\$span - .slack - $(span_with $site 0) | fabs) < \$span / 100)"
        done
        overtaken=$((overtaken + $(jq '[.sites[] | select(.slack < 0.9 * .on_span)] | length' out)))
    done
    ((overtaken >= 3)) || fail "another path took over only $overtaken times"
}

write_two_paths() {
    prelude >paths.c
    cat >>paths.c <<'END'
static void top(void) {
    cilk_spawn called(10000);
    called(8000);
}
END
}

test_a_second_path_takes_over() {
    write_two_paths
    run "$HEDDLE" profile --json --cores 64 paths.c
    expect_json '.span as $span | .sites[] | select(.line == 11) | .slack / $span | . > 0.19 and . < 0.21'
    expect_json '.sites[] | select(.line == 11) | .what_if.fully_parallel.gain | . > 1.2 and . < 1.26'
    expect_json '.sites[] | select(.line == 12) | .slack == 0 and .what_if.fully_parallel.gain == 1'
}

test_one_run_gives_bounds() {
    write_two_paths
    run "$HEDDLE" profile --once --cores 64 paths.c
    expect_match out 'paths.c:11 +spawn called .* 100%\*'
    expect_match out 'up to [0-9.]+ times as fast'
}

test_a_second_run_that_fails_leaves_the_bounds() {
    write_two_paths
    sed -i 's|^    called(8000);|&\n    if (!fopen("lock", "wx")) exit(1);|; 1i #include <stdio.h>' paths.c
    run "$HEDDLE" profile paths.c
    expect_match out 'a second run failed'
}

test_the_second_run_has_the_same_input_and_is_not_shown() {
    write_two_paths
    # Before the profile begins, which would count a wait for the input as work.
    cat >>paths.c <<'END'
#include <stdio.h>
__attribute__((constructor(99))) static void take_input(void) {
    if (getchar() != '7')
        exit(1);
    puts("read");
}
END
    echo 7 | run "$HEDDLE" profile paths.c
    expect_count out '^read$' 1
    expect_no_match out 'second run failed|%\*'
}

test_memory_does_not_grow_with_spawns() {
    cat >fib.c <<'END'
#include <cilk/cilk.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
long fib(int n) {
    if (n < 2)
        return n;
    long x = cilk_spawn fib(n - 1);
    long y = fib(n - 2);
    cilk_sync;
    return x + y;
}
int main(int count, char **words) {
    struct rusage usage;
    if (fib(atoi(words[1])) && getrusage(RUSAGE_SELF, &usage) == 0)
        printf("%ld\n", usage.ru_maxrss);
}
END
    "$HEDDLE" cc --heddle-tool=profile fib.c -o fib
    echo 'spawn 0 8 fib.c' >plan
    export HEDDLE_ALTERNATIVES=plan
    (($(./fib 29) < $(./fib 12) + 1024)) || fail "it grew by a megabyte or more"
    expect_count plan.answers '^saved 0 [0-9]+ [1-9]' 2
}

test_a_place_with_no_site_is_named() {
    write_two_paths
    run "$HEDDLE" profile paths.c --what-if paths.c:1
    expect_match out 'warning: --what-if paths.c:1: no call, spawn or loop ran there'
    expect_status 2 "$HEDDLE" profile paths.c --what-if paths.c
    expect_match err 'takes a place such as'
}

test_a_recursion_on_two_paths() {
    cat >fib.c <<'END'
long fib(int n) {
    if (n < 2)
        return n;
    return fib(n - 1) + fib(n - 2);
}
END
    cat >main.c <<'END'
#include <cilk/cilk.h>
long fib(int n);
int main(void) {
    long x = cilk_spawn fib(23);
    long y = fib(24);
    cilk_sync;
    return x > y;
}
END
    run "$HEDDLE" profile --json --cores 8 --export rows.csv fib.c main.c
    expect_json '.advice[0] | .strategy == "parallelize-calls" and .gain > 3'
    expect_json '.sites | all(.local_work <= .work and .local_span <= .on_span)'
    awk -F , -v work="$(jq .work out)" 'NR > 1 && ($6 > work || $10 > work) { exit 1 }' rows.csv ||
        fail "a row has more work than the program"
}
