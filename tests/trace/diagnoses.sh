# shellcheck shell=bash
# The causes that a summary names.
# shellcheck source=tests/trace/common.bash
source "$HEDDLE_SOURCE/tests/trace/common.bash"

expect_diagnosis() {
    holds "any(.diagnoses[]; .name == \"$1\" and (${2:-true}))"
}

test_a_needless_lock_and_its_cure() {
    trace "$examples/lock/locked.c"
    expect_diagnosis lock-convoy ".line == $(line_of "$examples/lock/locked.c" lock-convoy)"
    holds '.average_parallelism < 1.2'
    trace "$examples/lock/fixed.c"
    holds 'all(.waits[]; .kind != "lock") and .histogram[2] > 0'
}

test_two_programs_compete() {
    OMP_WAIT_POLICY=passive trace "$examples/compete/relax.c" --copies 2 --with 'sleep 0.1'
    expect_diagnosis oversubscription '.message | contains("of 2 programs")'
    holds '[.threads[].process] | unique | length == 2'
}

test_imbalance() {
    trace "$programs/unfair.c" -- imbalance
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
