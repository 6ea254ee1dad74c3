# shellcheck shell=bash
# Buffers, the disk, and traces that end badly.
# shellcheck source=tests/trace/common.bash
source "$HEDDLE_SOURCE/tests/trace/common.bash"

ticks() {
    trace "$programs/ticks.c" --sensor tick -o t.htrace "$@"
}

test_nothing_is_lost_with_a_small_buffer() {
    ticks --buffer 128K -- 1000000 0
    expect_equal 1000000 "$(sensor_count tick)"
    holds '.dropped == 0'
}

test_what_is_dropped_is_counted() {
    ticks --buffer 128K --policy drop -- 2000000 0
    holds '.dropped > 0 and .caveats[0].name == "dropped"'
    holds '.events + .dropped | . >= 4000000 and . < 4100000'
}

test_the_disk_is_bounded() {
    ticks --max-disk 1M -- 2000000 0
    (($(stat -c %s t.htrace) <= 1 << 20)) || fail "it is too large"
    holds '.dropped > 3000000 and (.caveats[0].message | contains("--max-disk"))'
}

test_a_flight_recorder_keeps_the_end() {
    ticks --last 0.5 -- 100000 25000
    holds '.seconds >= 0.49 and .seconds < 1.2'
    expect_wait semaphore "$programs/ticks.c" standing '.seconds > 0.45'
    ticks --last 100 --max-disk 2M -- 2000000 500
    (($(stat -c %s t.htrace) <= 2 << 20)) || fail "it is too large"
    (($(sensor_count tick) > 1000)) || fail "it has too little"
}

test_a_backlog_larger_than_the_disk_is_cut_and_not_lost() {
    "$HEDDLE" cc -O2 "$programs/backlog.c" -pthread -o backlog
    for option in --last=100 --policy=drop; do
        trace ./backlog $option --max-disk 1M -o t.htrace
        (($(stat -c %s t.htrace) <= 1 << 20)) || fail "it is too large"
        holds '.events > 20000'
    done
}

test_a_crash_loses_nothing() {
    for ending in crash kill; do
        expect_status 4 "$HEDDLE" trace --json "$programs/ticks.c" --sensor tick -- 5000 0 $ending
        expect_equal 5000 "$(sensor_count tick)"
        holds '.failure.kind == "signal"'
    done
    expect_status 4 "$HEDDLE" trace --json "$programs/ticks.c" --sensor tick --timeout 1 -- 1000000000 1000
    holds '.failure.kind == "timeout" and .events > 2000 and all(.caveats[]; .name != "incomplete")'
}

has_grown() {
    [[ -e t.htrace ]] && (($(stat -c %s t.htrace) > 20000))
}

test_a_trace_opens_after_its_recorder_is_killed() {
    "$HEDDLE" trace "$programs/ticks.c" --sensor tick -o t.htrace -- 1000000000 1000 >log 2>&1 &
    local command=$!
    at_exit "touch stop; wait $command"
    eventually has_grown
    kill -9 "$(pgrep --parent "$(pgrep --parent $command -f __keep)")"
    wait $command || true
    trace t.htrace
    holds '.caveats[0].name == "incomplete" and .sensors[0].count > 1000'
}

test_a_damaged_or_newer_file_is_explained() {
    ticks -- 30000 20000
    cp t.htrace bad.htrace
    printf XXXX | dd of=bad.htrace bs=1 seek=$(($(stat -c %s t.htrace) * 3 / 4)) conv=notrunc status=none
    run "$HEDDLE" trace bad.htrace
    expect_match out 'damaged at byte [0-9]+, and only what comes before'
    printf '\x09' | dd of=bad.htrace bs=1 seek=12 conv=notrunc status=none
    expect_status 2 "$HEDDLE" trace bad.htrace
    expect_match err 'version 9.*newer Heddle'
    echo text >bad.htrace
    expect_status 2 "$HEDDLE" trace bad.htrace
    expect_match err 'not a trace'
}

# Every later Heddle must open this file, and find the same in it.
test_version_1_opens() {
    trace "$HEDDLE_SOURCE/tests/trace/version-1.htrace"
    holds '.caveats == [] and [.threads[].name] == ["main", "slow 1"] and .context_switches > 10'
    holds '.waits | any(.kind == "lock" and .file == "waits.c" and .holder.thread == "slow 1")'
}
