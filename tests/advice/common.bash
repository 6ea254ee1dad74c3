# shellcheck shell=bash
# shellcheck disable=SC2016 # jq has variables of its own
# What the tests of advice share.

# expect_json CONDITION, of the JSON in `out`
expect_json() {
    jq -e "$1" out >/dev/null || fail "not true: $1"
}

# expect_first_advice SOURCE: that in `out` is on the line marked `// advice: STRATEGY`.
expect_first_advice() {
    expect_equal "$(grep -n '// advice: ' "$1" | sed 's|:.*// advice: | |')" \
        "$(jq -r '.advice[0] | "\(.line) \(.strategy)"' out)"
    expect_json '[.advice[].gain] | . == (sort | reverse)'
}

expect_advice_for_program() {
    run "$HEDDLE" profile --json --cores 16 "$PROGRAM"
    expect_first_advice "$PROGRAM"
}

# Prints `LINE TEXT` for each `// WORD: TEXT` of the program.
marked() {
    grep -n "// $1: " "$PROGRAM" | sed "s|:.*// $1: | |; s| // .*||" || true
}

# Clauses are advised on the lines marked `// clause: TEXT` and on no others. A line marked
# `// why: TEXT` has advice that says so.
expect_clauses_for_program() {
    local line text
    run "$HEDDLE" profile --json --cores 16 "$PROGRAM" "$HEDDLE_SOURCE/tests/profile/burn.c" -lm
    expect_equal "$(marked clause)" \
        "$(jq -r '.advice | sort_by(.line)[] | select(.clause) | "\(.line) \(.clause.text)"' out)"
    expect_json 'all(.advice[] | select(.clause); .clause.text as $text | .why | contains($text))'
    while read -r line text; do
        expect_json "any(.advice[]; .line == $line and (.why | contains(\"$text\")))"
    done < <(marked why)
}

# The loops marked `// memory-bound` are flagged, and no others.
expect_memory_bound_for_program() {
    run "$HEDDLE" profile --json --once --cores 16 "$PROGRAM"
    expect_equal "$(grep -n '// memory-bound' "$PROGRAM" | cut -d: -f1)" \
        "$(jq '[.sites[].memory_bound.line | values] | unique[]' out)"
}
