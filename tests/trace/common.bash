# shellcheck shell=bash
# What the tracer's tests share. The programs in programs/ sleep or count where they can, so that a
# busy machine changes no answer.

# shellcheck disable=SC2034 # the scripts use these
programs=$HEDDLE_SOURCE/tests/trace/programs examples=$HEDDLE_SOURCE/examples

# shellcheck disable=SC2034
openmp_hosts=(gcc "$(compgen -c clang | grep -E '^clang(-[0-9]+)?$' | sort -V | tail -n 1)")

# trace WORD...: leaves the JSON in `out`.
trace() {
    run "$HEDDLE" trace --json "$@"
}

# holds JQ-EXPRESSION [FILE]
holds() {
    jq --exit-status "$1" "${2:-out}" >/dev/null || fail "this does not hold: $1"
}

# line_of FILE WORD: the number of the line that has the comment `// trace: WORD`.
line_of() {
    grep -n "// trace: $2\$" "$1" | cut -d : -f 1
}

# expect_wait KIND FILE WORD [MORE]: there is such a wait on that line, of which MORE holds.
expect_wait() {
    holds "any(.waits[]; .kind == \"$1\" and .line == $(line_of "$2" "$3") and (${4:-true}))"
}

# sensor_count NAME
sensor_count() {
    jq --arg name "$1" '[.sensors[] | select(.name == $name).count] | add // 0' out
}

# eventually COMMAND...
eventually() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.05
    done
    fail "never so: $*"
}
