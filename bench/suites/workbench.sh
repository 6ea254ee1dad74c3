# shellcheck shell=bash
# shellcheck disable=SC2154 # measure.sh sets the shared variables
# How long the workbench takes to answer, with 1,000 races, 8,000 sites and a file of 21,000 lines.

wanted large || return 0
heading "Workbench: from an action to the painted frame, in ms and over a frame with nothing to do (target: 100 ms)"
HEDDLE=$heddle node "$bench/../web/tools/smoothness.js" >"$work/times" || fail "the workbench did not run"
awk -F '\t' 'NR == 1 { idle = $2; next }
    { printf "%-28s %5d %7.2f %s\n", $1, $2, $2 / idle, $2 <= 100 ? "ok" : "MISS" }' "$work/times"
