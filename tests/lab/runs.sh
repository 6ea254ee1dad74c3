# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # programs have variables of their own, and common.bash sets some
# Runs, and the check of their output.
# shellcheck source=tests/lab/common.bash
source "$HEDDLE_SOURCE/tests/lab/common.bash"

test_variants_are_interleaved_on_each_dataset_and_number_of_workers() {
    enter_project
    write_main 'FILE *log = fopen(getenv("LOG"), "a");
        fprintf(log, "%s %s %s %s\n", argv[1], getenv("CILK_NWORKERS"), getenv("OMP_NUM_THREADS"), getenv("WHO"));'
    configure_lab 'variants: { a: { env: { WHO: a } }, b: { env: { WHO: b } } }' \
        'datasets: { small: "1", large: "9x{workers}" }' 'workers: [1, 2]'
    LOG=$PWD/../log run lab run --runs 3 --json
    expect_json '[.rows[] | select(.interval == "total") | .runs] == [3, 3, 3, 3, 3, 3, 3, 3]'
    expect_count ../log '^9x2 2 2 b$' 4
    expect_equal '' "$(awk '{ print $4 }' ../log | paste - - | grep -E $'a\ta|b\tb')"
    expect_match err '^\[4/4\] large on local, 2 workers: 6 runs$'
}

test_it_stops_once_the_difference_is_clear_or_the_budget_is_spent() {
    enter_project
    write_main 'usleep(PAUSE);'
    configure_lab 'variants: { slow: { cflags: -DPAUSE=250000 }, fast: { cflags: -DPAUSE=0 } }'
    run lab run --budget 100
    expect_match out '^fast is [0-9.]+ times as fast as slow \([0-9.]+ to [0-9.]+\), and is the fastest\.$'
    expect_match out ', (6|12|24) runs$'
    run lab run --budget 0.1
    expect_match out 'no clear difference, since a verdict needs 5 runs'
}

test_pinning_is_applied_and_recorded() {
    enter_project
    write_main 'return system("test $(env -u OMP_NUM_THREADS nproc) = $CORES") != 0;'
    configure_lab 'workers: [1]'
    CORES=1 run lab run --runs 1
    CORES=$(nproc) run lab run --runs 1 --pin none
    expect_rows 'close none' 'SELECT substr(pinning, 1, instr(pinning || char(58), char(58)) - 1) FROM setups'
    run lab report --against 1
    expect_match out 'differ in their pinning'
}

test_output_is_checked_by_the_rules() {
    enter_project
    write_main 'printf("sum %.9f\ntook %d\n", 1 + ERROR, TOOK); fputs(FILED, fopen("result", "w"));'
    local variants=('variants:' "  base: { cflags: -DERROR=0. -DTOOK=1 '-DFILED=\"a\"' }"
        "  near: { cflags: -DERROR=1e-8 -DTOOK=2 '-DFILED=\"a\"' }" "  filed: { cflags: -DERROR=0. -DTOOK=1 '-DFILED=\"b\"' }")
    local wrong="SELECT DISTINCT variant FROM results WHERE state = 'wrong' AND sweep = ?"
    configure_lab "${variants[@]}" 'runs: 1'
    expect_status 1 lab run
    expect_rows near "$wrong" 1
    configure_lab "${variants[@]}" 'runs: 1' 'check: { tolerance: 1e-6, ignore: ^took, files: result }'
    expect_status 1 lab run
    expect_rows filed "$wrong" 2
    configure_lab "${variants[@]}" 'runs: 1' 'check: { checker: "grep -q a result; exit $? #" }'
    expect_status 1 lab run
    expect_rows filed "$wrong" 3
}

test_a_wrong_variant_never_wins() {
    enter_project
    write_main 'usleep(PAUSE); printf("%d\npid %d\n", PAUSE > 0, getpid());'
    configure_lab 'variants: { base: { cflags: -DPAUSE=20000 }, cheat: { cflags: -DPAUSE=0 } }'
    expect_status 1 lab run --runs 6 --column 'gain = base / cheat'
    expect_match out '^cheat is wrong: '
    expect_no_match out 'faster|fastest'
    expect_match out "output that varies between runs of 'base' was not checked"
    run lab report --json --column 'gain = base / cheat'
    expect_json 'all(.rows[]; .derived.gain == null and .ratio == null and (.best | not))'
}

test_a_failure_costs_only_its_variant_and_can_be_retried() {
    enter_project
    write_main 'if (MODE == 1) abort(); while (MODE == 2) pause();'
    configure_lab 'variants:' '  base: { cflags: -DMODE=0 }' '  crashes: { cflags: -DMODE=1 }' \
        '  hangs: { cflags: -DMODE=2 }' '  unbuilt: {}'
    expect_status 3 lab run --runs 2 --timeout 1
    expect_match err "'unbuilt' \(local\)"
    expect_match out '^crashes failed: .*SIGABRT'
    expect_match out '^hangs failed: '
    expect_match out '^unbuilt failed: it did not build'
    expect_match err '^main.c:8:.*MODE'
    run lab show total --variant crashes
    expect_match out ' failed$'
    run lab status
    expect_match out '^Task 1, variant unbuilt: '
    expect_match out 'MODE'
    write_main ''
    run lab retry
    expect_rows 4 "SELECT count(DISTINCT variant) FROM results WHERE state = 'ok'"
    expect_match out "the runs of 'base' differ in their sources"
    expect_status 2 lab retry
}

test_mistakes_are_found_before_anything_runs() {
    enter_project
    expect_status 2 lab run
    expect_status 2 lab report
    expect_no_file .heddle
    write_main ''
    configure_lab 'variants: { base: {}, tuned: {} }'
    expect_status 2 lab run tuend
    expect_match err "did you mean 'tuned'"
    expect_status 2 lab run --column 'x = base / tuend'
    expect_status 2 lab run --sort nothing
    expect_status 2 lab run --threshold lots
    expect_status 2 lab run --workers 0 --json
    expect_json '.failure.message | test("--workers")'
    expect_status 2 lab run --rnus 3
    expect_match err "did you mean '--runs'"
    expect_rows 0 'SELECT count(*) FROM sweeps'
    configure_lab 'variants: { a: { extends: b }, b: {} }'
    expect_status 2 lab run
    expect_match err '^heddle.yaml:3:[0-9]+: error: a variant extends one above it'
}

test_a_file_left_from_before_does_not_pass_the_check() {
    enter_project
    write_main 'if (WRITES) fputs("a\n", fopen("result", "w")); printf("done\nsum 7 by %d\n", getpid());'
    put result a
    touch -r result ../before
    configure_lab 'variants: { base: { cflags: -DWRITES=1 }, lazy: { cflags: -DWRITES=0 } }' 'check: { files: result }'
    expect_status 1 lab run --runs 2
    expect_match out '^lazy is wrong: it did not write result'
    expect_match out "such as the line 'sum # by #'"
    expect_equal "$(stat -c %Y ../before)" "$(stat -c %Y result)"
}

test_a_sweep_and_its_saved_report_have_one_reference() {
    enter_project
    write_main 'usleep(PAUSE);'
    configure_lab 'variants: { now: { cflags: -DPAUSE=500000 }, before: { cflags: -DPAUSE=0 } }' \
        'reports: { gate: { variants: [before, now], threshold: 5% } }'
    expect_status 1 lab run --template gate --runs 1 --warmup 0
    expect_match out "^regression: total takes .* longer in 'now' than in 'before'"
}

test_each_process_ends_only_its_own_entries() {
    enter_project
    put main.c '#include <stdlib.h>' '#include <sys/wait.h>' '#include <unistd.h>' \
        'void quit(void) { for (;;) exit(0); }' 'int main(void) {' '    if (!fork()) quit();' '    wait(NULL);' \
        '    for (int i = 0; i < 2; i++) { if (!fork()) return 0; wait(NULL); usleep(150000); }' '}'
    configure_lab 'warmup: 0'
    run lab run --runs 1 --json
    expect_json '[.rows[] | { (.interval): .seconds }] | add | .["main/loop1"] >= 0.3 and .["quit/loop1"] <= .total - 0.3'
}

test_the_shells_number_of_workers_does_not_hold() {
    enter_project
    write_main 'return atoi(getenv("OMP_NUM_THREADS")) == 777 || !getenv("HEDDLE_WORKERS");'
    configure_lab 'runs: 1'
    OMP_NUM_THREADS=777 run lab run
}

test_doubts_about_a_run_are_told() {
    enter_project
    write_main 'int used(void); used(); usleep(30000);'
    put parts.c 'int used(void) { return 1; }' 'int idle(void) { return 1; }'
    put tuned/used.c 'int used(void) { return 2; }'
    put tuned/idle.c 'int idle(void) { return 2; }'
    configure_lab 'variants: { base: {}, a: { replace: tuned/used.c }, b: { replace: tuned/idle.c } }'
    run lab run --runs 2 --workers 1 --sensor main --sensor mian
    expect_count out 'no function of|nothing that ran' 2
    expect_match out "no function of tuned/idle.c ran in 'b'"
    expect_match out "nothing that ran is named 'mian'"
    run lab sql --write "UPDATE runs SET others = 0.5; UPDATE runs SET state = 'failed' WHERE id = 1;
        UPDATE setups SET machine = json_set(machine, '\$.cores', 64)"
    run lab report
    expect_match out 'other programs kept local busy'
    expect_match out 'failed in an earlier run of sweep 1'
}

test_runs_from_before_an_edit_are_not_mixed_in() {
    enter_project
    write_main 'return MODE;'
    configure_lab 'variants: { base: { cflags: -DMODE=0 }, late: { cflags: -DMODE=1 } }'
    expect_status 4 lab run --runs 2
    write_main ''
    run lab retry --json
    expect_json '[.rows[] | select(.interval == "total").runs] == [2, 2]'
    run lab history --json
    expect_json '[.rows[].runs] == [2, 2]'
    expect_rows 4 "SELECT count(*) FROM results WHERE variant = 'base' AND interval = 'total'"
}

test_a_result_beside_a_timing_is_still_checked() {
    enter_project
    write_main 'printf("sum %d in %d ms, %d%% busy\n", SUM, getpid(), BUSY);'
    configure_lab 'variants:' '  base: { cflags: -DSUM=196418 -DBUSY=99 }' '  right: { cflags: -DSUM=196418 -DBUSY=98 }' \
        '  wrong: { cflags: -DSUM=196417 -DBUSY=99 }'
    expect_status 1 lab run --runs 2
    expect_rows wrong "SELECT DISTINCT variant FROM results WHERE state = 'wrong'"
}

test_runs_that_were_not_interleaved_get_no_verdict() {
    enter_project
    write_main 'usleep(PAUSE);'
    configure_lab 'variants: { base: { cflags: -DPAUSE=0 }, slow: { cflags: -DPAUSE=50000 } }' \
        'reports: { default: { threshold: 1e9 } }'
    run lab run --runs 5
    run lab run --runs 5 base
    run lab report --json
    expect_json '.rows[1] | .variant == "slow" and .ratio > 1 and .verdict == "not interleaved" and (.best | not)'
}
