# shellcheck shell=bash
# What is recorded of pthreads, OpenMP and Cilk.
# shellcheck source=tests/trace/common.bash
source "$HEDDLE_SOURCE/tests/trace/common.bash"

# slices JQ-CONDITION: how many there are in export.json.
slices() {
    jq "[.traceEvents[] | select(.ph == \"X\" and ($1))] | length" export.json
}

test_pthreads_without_a_rebuild() {
    local source=$programs/waits.c
    gcc -g -O2 "$source" -pthread -o 'my prog'
    trace './my prog'
    expect_wait lock "$source" mutex ".seconds > 0.15 and .holder.line == $(line_of "$source" holder)"
    expect_wait lock "$source" rwlock '.holder.thread == "slow 1"'
    for kind in semaphore condition barrier join; do
        expect_wait $kind "$source" $kind '.count == 1 and .seconds > 0.02'
    done
    holds '[.waits[].seconds] | . == (sort | reverse)'
    holds '[.threads[].name] == ["main", "slow 1"] and .dropped == 0 and .schema == 1'
    holds '.threads[] | (.work + .waiting + .idle + .descheduled) - (.end - .start) | fabs < 1e-6'
    holds '(.histogram | add) - .seconds | fabs < 1e-6'
}

test_code_without_lines_is_named_by_its_symbols() {
    gcc -O2 "$programs/waits.c" -pthread -o plain
    trace plain
    holds 'any(.waits[]; .kind == "lock" and .file == null and (.function | startswith("main+0x")))'
    strip plain
    trace plain
    holds '[.threads[].name] == ["main", "thread 1"]'
    gcc -O2 -static "$programs/waits.c" -pthread -o static
    trace static
    holds '.caveats[0].name == "not-loaded" and (.threads | length) == 2'
}

test_a_cancellation_ends_a_wait() {
    trace "$programs/cancel.c"
    expect_wait kernel "$programs/cancel.c" condition '.seconds > 0.1'
}

test_a_fork_needs_no_lock_of_the_loader() {
    trace "$programs/forks.c" --timeout 30
    expect_wait semaphore "$programs/forks.c" child
}

test_a_region_that_ends_with_a_call() {
    for host in "${openmp_hosts[@]}"; do
        HEDDLE_CC=$host trace "$programs/last_call.c"
        holds '[.waits[] | select(.kind == "barrier")] | length > 0 and all(.line)'
    done
}

test_a_worker_is_idle_after_its_team() {
    KMP_TEAMS_THREAD_LIMIT=2 HEDDLE_CC=${openmp_hosts[1]} trace "$programs/teams.c"
    holds '.threads[1].idle > 0.25'
}

test_fortran_locks() {
    gcc -g -fopenmp "$programs/fortran_lock.c" -o program
    trace ./program
    expect_wait lock "$programs/fortran_lock.c" lock '.count == 2'
}

test_openmp_without_a_rebuild() {
    for host in "${openmp_hosts[@]}"; do
        "$host" -g -O1 -fopenmp "$programs/openmp.c" -o program
        trace ./program --export export.json
        expect_wait lock "$programs/openmp.c" lock '.seconds > 0.03'
        holds 'any(.waits[]; .kind == "critical" and .seconds > 0.03 and .holder.line > 0)'
        holds 'any(.waits[]; .kind == "barrier" and .seconds > 0.03)'
        holds '.threads | length == 2 and .[1].idle > 0.15'
        expect_equal "2 2 7" "$(slices '.cat == "parallel"') $(slices '.cat == "for"') $(slices '.cat == "task"')"
    done
}

test_cilk() {
    local source=$programs/steals.c
    for host in gcc clang; do
        HEDDLE_CC=$host CILK_NWORKERS=2 trace "$source" --sensor both --export export.json
        holds '.steals == 2 and .split.idle > 0.15'
        expect_wait sync "$source" sync '.seconds > 0.1'
        for word in spawn loop; do
            (($(slices ".cat == \"strand\" and .args.line == $(line_of "$source" $word)"))) || fail "no strand for the $word"
        done
        # The region goes with its frame, to whichever worker has that.
        holds '[.traceEvents[] | select(.name == "all")] | (map(.tid) | unique | length) == 2 and (map(.ts + .dur) | max) > 600000' export.json
        holds '[.traceEvents[] | select(.ph == "f" and .name == "steal")] | length == 2' export.json
    done
    "$HEDDLE" cc -O2 -g -no-pie "$source" -o plain
    CILK_NWORKERS=2 trace ./plain
    holds '.steals == 2'
}

test_an_export_is_nested_as_perfetto_needs() {
    CILK_NWORKERS=3 trace "$examples/fib/fixed.c" --sensor '*' --export export.json -- 17
    # shellcheck disable=SC2016 # these are jq's variables
    holds '[.traceEvents[] | select(.ph == "X") | {tid, a: (.ts * 1000 | round), b: ((.ts + .dur) * 1000 | round)}]
        | length > 1000 and (group_by(.tid) | all(sort_by(.a, -.b) | reduce .[] as $s ({open: [], ok: true};
            .open |= map(select(. > $s.a)) | .ok = (.ok and $s.b <= (.open | min // $s.b)) | .open += [$s.b]) | .ok))' export.json
}
