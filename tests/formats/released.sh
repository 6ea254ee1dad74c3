# shellcheck shell=bash
# What each release stored still opens, and what it printed and took is still there.
# shellcheck source=tests/formats/common.bash
source "$HERE/common.bash"
PATH=${HEDDLE%/*}:$PATH

# find_gaps ANSWER KIND: of the file `out`.
find_gaps() {
    jq -c -L "$HERE" --arg kind "$2" --slurpfile actual out \
        'include "answers"; gaps($actual[0]; $kind)' "$1"
}

expect_answer() {
    expect_status "$3" bash -c "$4"
    expect_equal "$1:" "$1:$(find_gaps "$release/answers/$1.json" "$2")"
}

test_samples_give_their_answers() {
    local release
    for release in "$HERE"/[0-9]*; do
        cp -r "$release/stored" "${release##*/}"
        (cd "${release##*/}" && ask "$release" expect_answer)
    done
}

test_no_option_has_gone() {
    list_options >now
    expect_match now '^lab run --workers$'
    expect_equal '' "$(sort -u "$HERE"/[0-9]*/options | comm -23 - now)"
}

test_a_lost_field_or_a_changed_number_is_seen() {
    echo '{"a": [{"b": 1}, {"b": 2}], "c": "<string>", "d": "<number>"}' >answer
    echo '{"a": [{"b": 1, "new": 0}, {"b": 2}], "c": "any words", "d": 7}' >out
    expect_equal '' "$(find_gaps answer exact)"
    echo '{"a": [{"b": 1}, {"b": 3}], "d": "7"}' >out
    expect_equal '["a",1,"b"] ["c"] ["d"]' "$(find_gaps answer exact | paste -sd ' ')"
    expect_equal '["a",1] ["c"] ["d"]' "$(find_gaps answer shape | paste -sd ' ')"
}
