# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # commands have variables of their own, and common.bash sets some
# Findings while a run goes on, and windows in time.
# shellcheck source=tests/watch/common.bash
source "$HEDDLE_SOURCE/tests/watch/common.bash"

test_a_race_is_told_before_the_run_ends() {
    enter_project
    write_program main.c racy "while (access(\"$(top)/go\", F_OK)) usleep(10000);"
    configure 'sources: main.c' "$only_race"
    start_watch
    "$HEDDLE" race main.c >../report 2>../news &
    local command=$!
    await race '.state == "running" and .summary == "1 race so far" and (.stale | not)'
    eventually grep -q "^heddle: found so far, at main.c line 6: race on 'total'" ../news
    touch ../go
    expect_status 1 wait "$command"
    expect_match ../report '^race +1 race$'
    await race '.state == "findings" and .summary == "1 race"'
    stop_watch
}

test_the_first_seconds_are_labelled_as_partial() {
    enter_project
    write_program main.c fixed 'for (;;) usleep(10000);'
    configure 'sources: main.c' 'run: ./main && echo after' 'timeout: 0.1' 'window: 1'
    run "$HEDDLE" race
    expect_match out '^race +no races \(partial\)$'
    expect_match out 'partial +the first 1 s'
    expect_no_match out 'warning|after'
    run "$HEDDLE" memory --json
    expect_json '.partial == "the first 1 s" and (.complete | not) and .failure == null'
    expect_status 4 "$HEDDLE" race --window all
    write_program main.c fixed
    run "$HEDDLE" race --window 50 --json
    expect_json '.partial == null and .complete'
    expect_status 2 "$HEDDLE" race --passes 3
    configure 'sources: main.c' 'window: main/loop1' 'passes: 5-3'
    expect_status 2 "$HEDDLE" race
    expect_match err "^heddle.yaml:3:.*'passes' takes"
}
