# shellcheck shell=bash
# The kernel's view.
# shellcheck source=tests/trace/common.bash
source "$HEDDLE_SOURCE/tests/trace/common.bash"

# As root it is run as nobody, from a copy that nobody can reach.
test_switches_agree_with_getrusage() {
    local as=() heddle=$HEDDLE
    gcc -O2 "$programs/switches.c" -pthread -o switches
    if ((EUID == 0)); then
        cp -r "${HEDDLE%/*}" "${HEDDLE%/*}/../lib" .
        chmod -R a+rwX .
        as=(setpriv --reuid 65534 --regid 65534 --clear-groups env "TMPDIR=$PWD" "HOME=$PWD") heddle=bin/heddle
    fi
    run "${as[@]}" "$heddle" trace --json ./switches
    holds '.context_switches > 9000 and .dropped == 0'
    # A thread's last switch comes after its events have ended, and the program's after it has counted.
    holds ".context_switches - $(jq .all err) | fabs <= 12"
    holds ".preemptions - $(jq .preempted err) | fabs <= 12"
}

test_the_rest_is_recorded_where_that_is_forbidden() {
    gcc "$programs/forbid.c" -o forbid
    run ./forbid "$HEDDLE" trace --json "$programs/waits.c"
    holds '.context_switches == null and .caveats[0].name == "no-kernel-view"'
    expect_wait lock "$programs/waits.c" mutex '.seconds > 0.15'
}
