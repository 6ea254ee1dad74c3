# shellcheck shell=bash
# The causes that a summary names.
# shellcheck source=tests/trace/common.bash
source "$HEDDLE_SOURCE/tests/trace/common.bash"

expect_diagnosis() {
    holds "any(.diagnoses[]; .name == \"$1\" and (${2:-true}))"
}

# A busy machine may put both threads on one core, where the lock costs next to nothing.
has_met_at_the_lock() {
    trace "$examples/lock/locked.c"
    jq --exit-status '([.waits[] | select(.kind == "lock").seconds] | add) > .split.work / 4' out >/dev/null
}

test_a_needless_lock_and_its_cure() {
    eventually has_met_at_the_lock
    expect_diagnosis lock-convoy ".line == $(line_of "$examples/lock/locked.c" lock-convoy)"
    holds '.average_parallelism < 1.2'
    trace "$examples/lock/fixed.c"
    holds 'all(.waits[]; .kind != "lock") and (.threads | length) == 3'
}

test_two_programs_compete() {
    OMP_WAIT_POLICY=passive trace "$examples/compete/relax.c" --copies 2 --with 'sleep 0.1'
    expect_diagnosis oversubscription '.message | contains("of 2 programs")'
    holds '[.threads[].process] | unique | length == 2'
}

# With the kernel's view, a busy machine would rightly be named in its place.
test_imbalance() {
    gcc "$programs/forbid.c" -o forbid
    run ./forbid "$HEDDLE" trace --json "$programs/unfair.c" -- imbalance
    expect_diagnosis imbalance ".line == $(line_of "$programs/unfair.c" routine)"
}

test_starvation() {
    trace "$programs/unfair.c" -- starvation
    expect_diagnosis starvation '.message | contains("run 2")'
}

test_migration() {
    trace "$programs/unfair.c" -- migration
    expect_diagnosis migration
}
