# shellcheck shell=bash
# Runs `heddle watch --json` beside a test. Every process that it leads to has a mark in its
# environment, by which strays are found.
# shellcheck source=tests/project/common.bash
source "$HEDDLE_SOURCE/tests/project/common.bash"

# shellcheck disable=SC2034 # the tests use it
only_race='tools: { memory: false, profile: false }'

# start_watch [OPTION...]: sets $watch and $log.
# shellcheck disable=SC2120 # the options are optional
start_watch() {
    log=$(mktemp "$(top)/log.XXXXXX")
    # An engine has no standard error, so a sanitizer's report goes to a file.
    HEDDLE_TEST_MARK=$(top) ASAN_OPTIONS=$ASAN_OPTIONS:log_path=$(top)/sanitizer \
    UBSAN_OPTIONS=$UBSAN_OPTIONS:log_path=$(top)/sanitizer "$HEDDLE" watch --json "$@" >"$log" &
    watch=$!
    at_exit "kill $watch 2>/dev/null"
}

marked_processes() {
    { grep -lzxF "HEDDLE_TEST_MARK=$(top)" /proc/[0-9]*/environ 2>/dev/null || true; } | cut -d / -f 3
}

none_is_left() {
    [[ -z $(marked_processes) ]]
}

# marked_process PATTERN: prints those whose command line matches, and fails if there is none.
marked_process() {
    marked_processes | grep -Fx -f <(pgrep -f -- "$1")
}

stop_watch() {
    kill "$watch"
    wait "$watch"
    eventually none_is_left
    expect_equal '' "$(cat "$(top)"/sanitizer.* 2>/dev/null)"
}

# holds FILTER: of the list of all the whole lines so far.
holds() {
    jq -Rne "[inputs | fromjson?] | $1" "$log" >/dev/null 2>&1
}

# await TOOL FILTER: until it holds of the tool's latest line.
await() {
    eventually holds "map(select(.tool == \"$1\")) | last | $2"
}

await_project() {
    eventually holds "map(.project // empty) | last | $1"
}

runs_of() {
    jq -Rn "[inputs | fromjson? | select(.tool == \"$1\") | .started // empty] | unique | length" "$log"
}

# Saves by renaming, as most editors do.
save() {
    write_program "$(top)/draft" "${@:2}"
    mv "$(top)/draft" "$1"
}
