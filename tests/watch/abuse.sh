# shellcheck shell=bash
# Whatever the user or the program does, no process is left, no result is wrong, and nothing grows.
# shellcheck source=tests/watch/common.bash
source "$HERE/common.bash"

unruly_project() {
    enter_project
    cp "$HEDDLE_SOURCE/tests/cli/programs/unruly.c" .
    configure 'sources: unruly.c' "$only_race" "$@"
}

# Its memory in KiB, and its open files.
size_of() {
    echo "$(awk '/^RssAnon/ { print $2 }' "/proc/$1/status") $(find "/proc/$1/fd" -mindepth 1 | wc -l)"
}

# Each program prints its number, and the odd ones race. The pauses let saves fall in every stage.
save_many() {
    local i kinds=(fixed racy)
    for ((i = $1; i <= $2; i++)); do
        save a.c "${kinds[i % 2]}" "puts(\"save $i.\");"
        ((i % 10)) || sleep "0.$((RANDOM % 3))$((RANDOM % 10))"
    done
    await race "(.console // \"\") | test(\"save $2[.]\")"
}

test_500_quick_saves() {
    RANDOM=1
    # ASan would otherwise keep what is freed.
    ASAN_OPTIONS+=:quarantine_size_mb=0:thread_local_quarantine_size_kb=0
    enter_project
    write_program a.c fixed 'puts("save 0.");'
    configure 'sources: a.c' "$only_race"
    start_watch
    save_many 1 100
    local engine before after
    engine=$(marked_process __engine)
    read -ra before < <(size_of "$engine")
    save_many 101 500
    read -ra after < <(size_of "$engine")
    ((after[0] < before[0] + 2048 && after[1] == before[1])) || fail "it grew from ${before[*]} to ${after[*]}"
    holds 'map(select(.result) | (.console | capture("save (?<n>[0-9]+)").n | tonumber % 2) == (.result.races | length)) | all'
    holds 'map(select(.result)) | all(.result.failure == null)'
    stop_watch
    expect_equal '' "$(find .heddle -name 'run-*' -o -name 'race.[0-9]*' -type d)"
}

only_faces_and_engine_are_left() {
    [[ $(marked_processes | wc -l) == 2 ]]
}

test_programs_that_misbehave() {
    unruly_project 'args: ignore-sigterm daemonize hang' 'timeout: 1'
    start_watch
    await race '.state == "failed" and .result.failure.kind == "timeout"'
    eventually only_faces_and_engine_are_left
    configure 'sources: unruly.c' "$only_race" 'args: flood' 'max-output: 8M'
    await race '.result.failure.kind == "output" and (.console | length | . > 60000 and . <= 65536)'
    configure 'sources: unruly.c' "$only_race" 'args: hoard-in-child hang' 'max-memory: 80M'
    await race '.result.failure.kind == "memory"'
    configure 'sources: unruly.c' "$only_race" 'args: escapes kill-group'
    await race '.result.failure.kind == "signal"'
    eventually only_faces_and_engine_are_left
    holds 'all(.state != "clean")'
    stop_watch
}

test_kill_9_of_each_process() {
    unruly_project 'args: ignore-sigterm daemonize hang'
    start_watch
    await race '.state == "running"'
    eventually marked_process program/unruly
    kill -KILL "$(marked_process __engine)"
    eventually holds 'map(.started // empty) | unique | length == 2'
    await race '.state == "running"'
    kill -KILL "$(marked_process '^heddle check' | head -n 1)"
    await race '.state == "failed" and .result.failure.kind == "system"'
    touch unruly.c
    await race '.state == "running"'
    kill -KILL "$watch" "$(marked_process __engine)"
    eventually none_is_left
    holds 'all(.state != "clean")'
}

test_a_face_that_stops_reading_holds_up_no_other() {
    unruly_project 'args: flood' 'max-output: 16M'
    start_watch
    local stuck=$watch
    await_project '.problem == null'
    kill -STOP "$stuck"
    at_exit "kill -KILL $stuck 2>/dev/null"
    start_watch
    await race '.state == "failed"'
    configure 'sources: unruly.c' "$only_race"
    await race '.state == "clean"'
    kill -KILL "$stuck"
    stop_watch
}
