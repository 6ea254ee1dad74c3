# shellcheck shell=bash
# `heddle loops serve`, as the picture's questions reach it.
# shellcheck source=tests/loops/common.bash
source "$HEDDLE_SOURCE/tests/loops/common.bash"

# ask JQ-OBJECT...: each is added to a question about old.c, and has a line of the answer.
ask() {
    local more
    for more; do
        jq -cn --rawfile text old.c "{path: \"old.c\", text: \$text, line: 4} + ($more)"
    done >questions
    run "$HEDDLE" loops serve <questions
}

test_a_small_picture_is_judged_for_all_sizes() {
    program old.c <<'END'
    for (int i = 20; i < n; i++)
        a[0][i] = a[0][i - 20];
END
    ask '{ask: "draw", sizes: {n: 25}, gesture: {kind: "reverse", x: 1}}'
    jq -e '.illegal and (.points | length) == 5 and .arrows == [] and .added == "reverse([0], 1);\n"' out
}

test_arrows_join_each_write_to_its_reads() {
    wave old.c
    ask '{ask: "draw", sizes: {n: 4}, script: "reverse([0], 2)"}'
    expect_equal '[["a[i - 1][j]",6,0],["a[i][j - 1]",6,6]]' \
        "$(jq -c '[.arrows[] | [.sink.text, (.pairs | length), (.pairs | map(select(.[2])) | length)]] | sort' out)"
}

test_every_question_has_an_answer() {
    wave old.c
    ask '{ask: "guess"}' '{ask: "draw", line: 2}' '{ask: "draw", text: "int f("}' '{ask: "measure"}'
    expect_count out '^\{"error":"' 4
    # shellcheck disable=SC2016 # jq expands them
    ask '{ask: "probe", gestures: [("shift", "skew", "grain", "tile", "move", "collapse") as $kind |
        (-1, 0, 2, 1e30) as $n | (0, 1, 9) as $m | {$kind, piece: 0, x: $m, y: $n, dx: $n, dy: $m, factor: $n,
        beside: $m, depth: $n, cuts: [[$n, $m, $n]][:$m]}]}' \
        '{ask: "draw", script: "skew([0], 1, 2, -1); oops", sizes: {n: 1e9}, parallel: "cilk"}'
    jq -es '(.[0].verdicts | length) == 72 and .[1].fault and (.[1].code.text | test("cilk_for"))' out
    run "$HEDDLE" loops serve <<<'not JSON'
    expect_match out 'no such question'
}
