# shellcheck shell=bash
# shellcheck disable=SC2016 # the commands have variables of their own
# What starts a run, what does not, and what becomes of the results.
# shellcheck source=tests/watch/common.bash
source "$HERE/common.bash"

racy_project() {
    enter_project
    write_program a.c racy
    configure 'sources: ["**/*.c"]' "$only_race" "$@"
    start_watch
    await race '.state == "findings" and .result.races[0].accesses[0].file == "a.c"'
}

test_a_race_comes_and_goes() {
    enter_project
    write_program a.c racy 'puts("hello");'
    configure 'sources: a.c'
    start_watch
    await profile '.state == "clean"'
    await memory '.state == "clean"'
    holds 'map(select(.started)) | .[0].tool == "race"'
    await race '.state == "findings" and (.console | test("hello")) and .finished > 0'
    save a.c fixed
    await race '.state == "clean" and .result.races == [] and (.stale | not)'
    holds 'any(.tool == "race" and .stale and .outcome == "findings")'
    save a.c fixed 'oops'
    await race '.state == "build-error" and (.result.failure.log | test("a.c:12"))'
    save a.c fixed 'return 3;'
    await race '.state == "failed" and .result.failure.status == 3'
    stop_watch
}

test_new_folders_and_a_branch_switch() {
    racy_project
    git init -q .
    git add a.c heddle.yaml
    git -c user.name=t -c user.email=t@example.invalid commit -qm racy
    git checkout -qb fixed
    rm a.c
    mkdir -p deep/er
    write_program deep/er/b.c fixed
    await race '.state == "clean"'
    write_program deep/er/b.c racy
    await race '.result.races[0].accesses[0].file == "deep/er/b.c"'
    git add -A
    git -c user.name=t -c user.email=t@example.invalid commit -qm moved
    git checkout -q -
    await race '.result.races[0].accesses[0].file == "a.c"'
    stop_watch
}

test_events_overflow() {
    racy_project 'ignore: ["*.tmp"]'
    local engine
    engine=$(marked_process __engine)
    kill -STOP "$engine"
    at_exit "kill -CONT $engine 2>/dev/null"
    seq "$(($(</proc/sys/fs/inotify/max_queued_events) / 2 + 100))" | sed 's/.*[02468]$/even.tmp/; s/.*[0-9]$/odd.tmp/' |
        while read -r name; do : >"$name"; : >"other-$name"; done
    rm a.c
    write_program new/b.c fixed
    kill -CONT "$engine"
    await race '.state == "clean"'
    write_program new/b.c racy
    await race '.state == "findings"'
    stop_watch
}

test_what_starts_no_run() {
    mkdir -p project/logs
    racy_project 'ignore: ["logs/**"]' 'outputs: [result]' 'run: ./a && date >written'
    put logs/today x
    put result x
    put .a.c.swp x
    put .git/index x
    cp /bin/true a
    sleep 0.5
    expect_equal 1 "$(runs_of race)"
    expect_no_file written
    stop_watch
}

log_until_named() {
    echo more >>job.log
    holds 'any(.project.restless == "job.log")'
}

test_a_file_that_keeps_cancelling_runs_is_named() {
    enter_project
    write_program a.c fixed
    configure 'sources: a.c' 'run: sleep 100' "$only_race"
    start_watch
    eventually log_until_named
    configure 'sources: a.c' "$only_race"
    await_project '.restless == null'
    stop_watch
}

test_what_watch_prints_is_no_change() {
    enter_project
    write_program a.c racy
    configure 'sources: a.c' "$only_race"
    "$HEDDLE" watch >printed &
    at_exit "kill $! 2>/dev/null"
    eventually grep -q '^race  *1 race' printed
    sleep 0.5
    expect_count printed '^race +building' 1
    expect_match printed '^a.c:6:18: error: race'
}

test_a_header_outside_the_project() {
    put common/step.h '#define STEP 1'
    enter_project
    put a.c '#include "../common/step.h"' 'int main(void) { return STEP; }'
    configure 'sources: a.c' "$only_race"
    start_watch
    await race '.state == "failed"'
    put ../common/step.h '#define STEP 0'
    await race '.state == "clean"'
    stop_watch
}

test_heddle_yaml_changes() {
    racy_project
    configure 'sources: a.c' 'timout: 5'
    await_project '.problem | .line == 2 and (.message | test("timeout"))'
    await race '.stale'
    put ../heddle.yaml 'tools: { above: { command: "true" } }'
    rm heddle.yaml
    await_project '.problem.message | test("has no heddle.yaml")'
    configure 'sources: a.c' 'suppress: [{kind: race}]' \
        'tools: { memory: false, profile: false, lint: { command: "echo a.c:2: warning: hm" } }'
    await_project '.problem == null and .tools == ["race", "lint"]'
    await race '.state == "clean"'
    await lint '.state == "findings" and .summary == "1 warning"'
    stop_watch
}

test_results_survive_a_restart() {
    racy_project
    stop_watch
    start_watch
    await race '.state == "findings" and (.stale | not)'
    stop_watch
    expect_equal 0 "$(runs_of race)"
    save a.c fixed
    start_watch
    await race '.state == "clean"'
    holds 'map(select(.tool)) | .[0] | .stale and (.result.races | length == 1)'
    stop_watch
    echo '{"version": 1, "result": ' >.heddle/results/race.json
    start_watch
    await race '.state == "clean"'
    stop_watch
}

test_faces_share_their_runs() {
    racy_project "run: ./a; echo ran >>'$(top)/runs'; nice"
    await race '.console | test("\n10\n")'
    local first=$watch
    start_watch
    await race '.state == "findings"'
    save a.c fixed
    await race '.state == "clean"'
    expect_count ../runs ran 2
    kill "$first"
    save a.c racy
    await race '.state == "findings"'
    stop_watch
}

test_a_save_cancels_the_run_and_an_estimate_is_kept() {
    racy_project 'timeout: 100'
    save a.c fixed 'for (;;) pause();'
    await race '.state == "running" and .estimate > 0'
    save a.c fixed
    await race '.state == "clean"'
    holds 'all(.state != "failed")'
    stop_watch
}
