# shellcheck shell=bash
# Assertions for test scripts. `run` and `expect_status` leave what a command printed in the files
# `out` and `err` of the current folder.

export LC_ALL=C.UTF-8
# A sanitizer's report must not pass for an expected failure, whose status is usually 1.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
unset HEDDLE_TOOL NO_COLOR MAKEFLAGS MAKELEVEL

fail() {
    local depth=1
    while [[ ${BASH_SOURCE[depth]} == "${BASH_SOURCE[0]}" ]]; do
        depth=$((depth + 1))
    done
    echo "${BASH_SOURCE[depth]}:${BASH_LINENO[depth - 1]}: $*" >&2
    tail -v -n 40 out err >&2 2>/dev/null || true
    exit 1
}

# at_exit COMMAND-LINE: runs it however the test ends, before those that were given earlier.
exit_commands=
at_exit() {
    exit_commands="{ $1; } || true; $exit_commands"
}

fails() {
    ! "$@"
}

# expect_status STATUS COMMAND...
expect_status() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    ((status == expected)) || fail "'$*' gave status $status, not $expected"
}

run() {
    expect_status 0 "$@"
}

# The command must succeed, and print nothing on standard error.
run_quietly() {
    run "$@"
    expect_empty err
}

# expect_output TEXT COMMAND...
expect_output() {
    local expected=$1
    shift
    run "$@"
    expect_equal "$expected" "$(<out)"
}

# expect_equal EXPECTED ACTUAL
expect_equal() {
    [[ $1 == "$2" ]] || fail "expected '$1', got '$2'"
}

# These three take a file and an extended regular expression; the last, then a number of lines.
expect_match() {
    grep -aEq -- "$2" "$1" || fail "no line of $1 matches '$2'"
}

expect_no_match() {
    expect_count "$1" "$2" 0
}

expect_count() {
    local count
    count=$(grep -aEc -- "$2" "$1") || true
    [[ $count == "$3" ]] || fail "${count:-no} lines of $1 match '$2', not $3"
}

expect_empty() {
    [[ -f $1 && ! -s $1 ]] || fail "$1 is not an empty file"
}

expect_file() {
    [[ -e $1 ]] || fail "$1 does not exist"
}

expect_no_file() {
    [[ ! -e $1 ]] || fail "$1 exists"
}

expect_same_file() {
    diff -- "$1" "$2" >&2 || fail "$1 and $2 differ"
}
