# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # commands have variables of their own, and common.bash sets some
# When tools run: on a snapshot, by hand, not during a pause, and after an idle time.
# shellcheck source=tests/servers/common.bash
source "$HERE/common.bash"

test_a_snapshot_outlasts_saves_and_is_then_stale() {
    enter_project
    write_program main.c racy "while (access(\"$(top)/go\", F_OK)) usleep(10000);"
    configure 'sources: main.c' \
        "tools: { race: { when: snapshot }, memory: false, profile: false, size: { command: wc -l main.c } }"
    start_watch
    "$HEDDLE" watch --plain >../plain &
    local plain=$!
    at_exit "kill $plain 2>/dev/null"
    await race '.state == "running" and .interim'
    eventually grep -q '^race  *1 race so far, running' ../plain
    expect_match ../plain "^main.c:6:18: error: race on 'total'"
    kill "$plain"
    save main.c fixed
    eventually holds 'map(select(.tool == "size" and .state == "clean") | .finished) | unique | length == 2'
    await race '.state == "running" and .stale'
    touch ../go
    await race '.state == "findings" and .summary == "1 race" and .stale'
    expect_equal 1 "$(runs_of race)"
    run "$HEDDLE" run race
    await race '.state == "clean" and (.stale | not)'
    stop_watch
}

test_a_manual_tool_runs_only_when_asked() {
    enter_project
    put note 'note:1: error: first'
    configure "tools: { $no_built_in, slow: { when: manual, command: cat note }, quick: { command: cat note } }"
    start_watch
    await quick '.state == "findings"'
    await slow '.state == "idle" and .when == "manual"'
    expect_status 1 "$HEDDLE" run slow
    expect_match out '^note:1: error: first'
    put note fine
    await quick '.state == "clean"'
    await slow '.state == "findings" and .stale'
    stop_watch
    run "$HEDDLE" run slow
    expect_status 2 "$HEDDLE" run slwo
    expect_match err "did you mean 'slow'"
    expect_status 2 "$HEDDLE" run
}

test_a_pause_ends_runs_and_outlasts_the_engine() {
    enter_project
    configure "tools: { $no_built_in, job: { command: 'echo >>$(top)/runs; $(until_there_is go)' } }"
    start_watch
    eventually has_lines 1 ../runs
    run "$HEDDLE" pause
    await_project .paused
    await job '.state == "idle"'
    eventually fails marked_process 'check --tool'
    stop_watch
    touch ../go
    start_watch
    await_project .paused
    run "$HEDDLE" run job
    put note changed
    await job '.state == "clean" and .stale'
    has_lines 2 ../runs
    run "$HEDDLE" resume
    await job '.state == "clean" and (.stale | not)'
    has_lines 3 ../runs
    stop_watch
}

engine_has_gone() {
    [[ $(marked_processes) == "$watch" ]]
}

test_an_idle_engine_exits_and_comes_back() {
    enter_project
    put deep/note 'note:1: error: first'
    configure 'idle: 0.2' \
        "tools: { $no_built_in, job: { command: 'echo >>$(top)/runs; sleep 0.4; cat deep/note' }, extra: { command: 'true', enabled: false } }"
    start_watch
    await job '.state == "findings"'
    eventually engine_has_gone
    run "$HEDDLE" run extra
    await extra '.state == "clean"'
    eventually engine_has_gone
    put deep/note fine
    await job '.state == "clean" and (.stale | not)'
    await extra '.state == "clean" and .stale'
    eventually engine_has_gone
    run "$HEDDLE" pause
    await_project .paused
    has_lines 2 ../runs
    stop_watch
}

test_a_stale_finding_shows_the_line_that_it_was_about() {
    enter_project
    write_program main.c racy
    configure 'sources: main.c' 'when: manual'
    expect_status 1 "$HEDDLE" run race
    sed -i '1i // moves every line' main.c
    "$HEDDLE" watch --plain >../plain &
    at_exit "kill $! 2>/dev/null"
    eventually grep -qs '^race .*stale' ../plain
    expect_match ../plain '^ +6 \| void add'
}
