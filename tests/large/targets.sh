# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # commands have variables of their own, and common.bash sets some
# Named targets, their datasets, and filters by path.
# shellcheck source=tests/watch/common.bash
source "$HEDDLE_SOURCE/tests/watch/common.bash"

# The first argument picks a loop. That of `a` is sound, and the others race.
write_choices() {
    put lib/choices.c '#include <cilk/cilk.h>' 'long b, c, parts[8];' 'void choose(char which) {' \
        "    if (which == 'a') cilk_for (int i = 0; i < 8; i++) parts[i]++;" \
        "    if (which == 'b') cilk_for (int i = 0; i < 8; i++) b++;" \
        "    if (which == 'c') cilk_for (int i = 0; i < 8; i++) c++;" '}'
    put one.c '#include <stdio.h>' '#include <stdlib.h>' 'void choose(char);' \
        'int main(int n, char **words) { printf("%s %s\n", words[1], getenv("SAY") ?: "-"); choose(*words[1]); return *words[1] == 120; }'
    write_program two.c racy 'void choose(char); choose(98);'
}

test_findings_and_coverage_are_merged() {
    enter_project
    write_choices
    configure 'targets:' '  one:' '    sources: [one.c, lib]' \
        '    datasets: { first: a, second: { args: b, env: { SAY: hi } }, third: [b, more] }' \
        '  two: { sources: [two.c, lib], cflags: -O1 }'
    expect_status 1 "$HEDDLE" race --json
    expect_json '([.races[].variable] | sort) == ["b", "total"] and [.not_run[].line] == [6] and (.targets | length) == 4'
    expect_equal 'a -,b hi,b -' "$(paste -sd , err)"
    expect_status 1 "$HEDDLE" check
    expect_count out 'first seen in the target (one on second|two)$' 2
    expect_match out 'checked +3 of 4 +parallel constructs, for these 4 inputs'
    expect_match out 'target +one on first'
    run "$HEDDLE" race --target one --dataset first
    expect_status 1 "$HEDDLE" race --json -- c
    expect_json '[.races[].variable] == ["c"]'
    expect_status 2 "$HEDDLE" race --target tow
    expect_match err "did you mean 'two'"
    expect_status 2 "$HEDDLE" race --target two --dataset first
}

test_targets_share_a_makefile() {
    enter_project
    write_choices
    count_compiles
    put Makefile 'one: one.o lib/choices.o' 'two: two.o lib/choices.o'
    configure 'targets:' '  one: { build: make one, run: ./one, datasets: { fine: a, fails: x } }' \
        '  two: { build: make two, run: ./two, tools: [race] }' 'except: [lib, two.c]'
    expect_status 4 "$HEDDLE" race
    expect_match err '^heddle.yaml:2:.*in the target one on fails: .*status 1'
    expect_no_match out 'no races'
    sed -i 's/, fails: x//' heddle.yaml
    expect_compiled '' "$HEDDLE" race
    echo '// more' >>two.c
    expect_compiled two.c "$HEDDLE" race
    run "$HEDDLE" memory --json
    expect_json '.targets == [{target: "one", dataset: "fine"}]'
    configure 'targets: { one: { run: ./one } }'
    expect_status 2 "$HEDDLE" race
    expect_match err "^heddle.yaml:1:.*the target 'one' needs 'build' or 'sources'"
}

test_paths_filter_findings_and_coverage() {
    enter_project
    write_choices
    configure 'sources: [two.c, lib]' 'only: lib'
    expect_status 1 "$HEDDLE" race --json
    expect_json '[.races[].variable] == ["b"] and [.suppressed[].suppression.by] == ["path"]'
    run "$HEDDLE" race --only lib/renamed.c
    expect_match out "'only' names 'lib/renamed.c', which matches no file"
    run "$HEDDLE" race --only lib --only '*.c' --except two.c --except lib
    expect_no_match out 'matches no file'
    cd lib || exit
    expect_status 1 "$HEDDLE" race --json --only .. --except choices.c
    expect_json '[.races[].variable] == ["total"] and .not_run == []'
    run "$HEDDLE" race ../two.c choices.c --except '*.c'
    expect_match out '2 in files that are left out'
}
