# shellcheck shell=bash
# Each report leads to the next tool, with a command that works as it is printed.
# shellcheck source=tests/cli/common.bash
source "$HERE/common.bash"

# follow COMMAND-LINE: the report ends in this, and it succeeds.
follow() {
    local line
    line=$(tail -n 1 out)
    [[ $line == 'next: to '* ]] || fail "the report leads nowhere"
    expect_equal "heddle $1" "${line##*, run: }"
    run eval "\"\$HEDDLE\" $1"
}

test_from_a_serial_loop_to_its_speed_up() {
    [[ -x $HEDDLE-loops ]] || exit 77
    printf '%s\n' 'double a[N];' 'int main(void) {' '    for (int i = 0; i < N; i++)' \
        '        a[i] = a[i] * i + 1;' '}' >'my sim.c'
    run "$HEDDLE" profile 'my sim.c' -D N=100000 --cores 8
    follow "loops show 'my sim.c' --nest 3 -D N=100000"
    follow "loops auto 'my sim.c' --nest 3 -D N=100000"
    expect_no_match out '^next:'
    run "$HEDDLE" loops apply 'my sim.c' -DN=100000 -o fast.c
    follow 'race fast.c -DN=100000'
    follow 'scale fast.c -DN=100000'
}

# On seven workers it sleeps, which the profile does not see.
test_from_a_shortfall_to_the_timeline() {
    cat >naps.c <<'END'
#include <cilk/cilk.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void) {
    cilk_for (int i = 0; i < 64; i++)
        for (volatile int j = 0; j < 10000; j++)
            ;
    const char *workers = getenv("HEDDLE_WORKERS");
    if (workers)
        fprintf(fopen("runs", "a"), "%s ", workers);
    return workers && *workers == '7' ? usleep(500000) : 0;
}
END
    run "$HEDDLE" scale naps.c --workers 7,3 --runs 1 -- 'a b'
    expect_equal '1 3 7 ' "$(<runs)"
    follow "trace --workers 7 naps.c -- 'a b'"
    follow "trace -o run.htrace --workers 7 naps.c -- 'a b'"
    expect_equal '1 3 7 7 7 ' "$(<runs)"
    expect_match out '^next: .* heddle open run.htrace$'
}

test_a_fault_comes_first() {
    bring racy.c
    expect_status 1 "$HEDDLE" check racy.c
    expect_no_match out '^next:'
}

test_threads_lead_to_a_trace() {
    printf '%s\n' '#include <pthread.h>' 'void *idle(void *p) { return p; }' \
        'int main(void) { pthread_t t; pthread_create(&t, 0, idle, 0); pthread_join(t, 0); }' >one.c
    run "$HEDDLE" race one.c
    follow 'trace one.c'
}

test_from_a_slower_variant_to_its_lock() {
    mkdir tuned
    printf '%s\n' 'void count(void) {}' 'int main(void) { count(); }' >main.c
    printf '%s\n' 'void count(void) {' '    static int n;' '#pragma omp parallel' \
        '#pragma omp critical' '    n++;' '}' >tuned/main.c
    printf '%s\n' 'sources: [main.c]' 'lab:' '  datasets: { small: "1", large: "2" }' \
        '  variants: { base: {}, locked: { cflags: -fopenmp, replace: [tuned/main.c] } }' >heddle.yaml
    {
        echo host,dataset,workers,variant,seconds
        printf 'local,large,3,base,1.%s\n' {1..8}
        printf 'local,large,3,locked,3.%s\n' {1..8}
    } >times.csv
    run "$HEDDLE" lab import times.csv
    run "$HEDDLE" lab report --markdown
    expect_no_match out 'next:'
    run "$HEDDLE" lab report
    follow 'lab trace locked --workers 3 --dataset large'
    expect_match out ' 3 .* critical +tuned/main.c:4\b'
    run "$HEDDLE" lab trace locked --workers 2 --json
    expect_json '.title == "locked" and (.threads | length) == 2'
    expect_status 2 "$HEDDLE" lab trace lockd
}

test_a_command_has_only_its_own_options() {
    run "$HEDDLE" help race
    expect_no_match out --sensor
    expect_status 2 "$HEDDLE" race --export out.json a.c
    expect_match err "'heddle race' has no option --export; 'heddle trace' and 'heddle profile' have"
    expect_status 2 "$HEDDLE" scale --workers 2,,4 a.c
    expect_status 2 "$HEDDLE" trace --workers 2,4 a.c
}
