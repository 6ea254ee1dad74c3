# shellcheck shell=bash
# Picking sensors, and switching them.
# shellcheck source=tests/trace/common.bash
source "$HEDDLE_SOURCE/tests/trace/common.bash"

test_the_outline() {
    trace --outline "$programs/shapes.c"
    expect_no_match err '^4 '
    expect_equal "find find/loop1 find/loop1.1 find/call:square copy grid grid/loop1 grid/loop1.1.1 grid/call:square" \
        "$(jq -r '[.outline[].name | select(test("^(find|copy|grid)"))] | join(" ")' out)"
}

test_sensors_count_and_change_nothing() {
    for host in "${openmp_hosts[@]}"; do
        HEDDLE_CC=$host trace "$programs/shapes.c" --sensor '*' --sensor '*/*'
        expect_equal "4 112 780 4" "$(<err)"
        expect_equal "1 5 9 40 20 1" "$(for name in find/loop1 find/loop1.1 find/call:square grid/call:square \
            grid/loop1.1.1 leave/loop1; do sensor_count $name; done | xargs)"
    done
}

test_sensors_leave_cilk_right() {
    for program in fib/fixed.c nqueens/fixed.c matmul/fixed.c mergesort/fixed.c bfs/fixed.c; do
        CILK_NWORKERS=4 trace "$examples/$program" --sensor '*' --sensor '*/*'
        expect_match err right
        holds '.sensors | length > 3'
    done
}

test_a_place_picks_and_a_slip_is_told() {
    trace "$programs/shapes.c" --sensor "shapes.c:$(line_of "$programs/shapes.c" call)" --off find
    holds '[.sensors[].name] == ["find/call:square"]'
    run "$HEDDLE" trace "$programs/shapes.c" --sensor sqaure
    expect_match out "'sqaure' matches nothing; did you mean 'square'"
    expect_status 2 "$HEDDLE" trace /bin/true --sensor main
    expect_match err 'name its sources'
}

test_a_project_picks_sensors_and_keeps_its_traces() {
    cp "$programs/shapes.c" .
    printf 'all:\n\tgcc -O2 -fopenmp shapes.c -o shapes\n' >Makefile
    printf 'build: make\nrun: ./shapes | cat\ntools:\n  trace: { sensors: [find] }\n' >heddle.yaml
    trace
    holds '[.sensors[] | .name, .file] == ["find", "shapes.c"] and all(.threads[]; .program == "shapes")'
    trace --sensor copy
    holds '[.sensors[].name] | sort == ["copy", "find"]'
    local kept=(.heddle/traces/*.htrace)
    expect_equal 2 ${#kept[@]}
    printf 'build: make\nrun: ./shapes\ntools:\n  trace: { buffer: 1 }\n' >heddle.yaml
    expect_status 2 "$HEDDLE" trace
    expect_match err "heddle.yaml:4:.*'buffer' takes a size"
}

has_ticks() {
    "$HEDDLE" trace --json live.htrace >out 2>/dev/null && (($(sensor_count tick)))
}

has_stopped_ticking() {
    has_ticks
    local before
    before=$(sensor_count tick)
    sleep 0.5
    has_ticks && (($(sensor_count tick) == before))
}

test_switching_while_it_runs() {
    "$HEDDLE" trace "$programs/ticks.c" --off tick -o live.htrace -- 1000000000 10000 >log &
    at_exit "touch stop; wait $!"
    eventually test -e live.htrace
    sleep 0.5
    fails has_ticks
    run "$HEDDLE" trace live.htrace --switch tick=on
    eventually has_ticks
    holds 'any(.waits[]; .kind == "semaphore" and .seconds > 0)'
    run "$HEDDLE" trace live.htrace --switch 't*=off'
    eventually has_stopped_ticking
    touch stop
    wait
    expect_status 2 "$HEDDLE" trace live.htrace --switch tick=on
}
