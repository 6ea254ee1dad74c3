# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # commands have variables of their own, and common.bash sets some
# A baseline of old findings.
# shellcheck source=tests/watch/common.bash
source "$HEDDLE_SOURCE/tests/watch/common.bash"

write_old() {
    put main.c '#include <cilk/cilk.h>' '#include <stdlib.h>' "${@:2}" 'long total;' 'void sum(long *block) {' \
        '    cilk_for (int i = 0; i < 8; i++) {' '        total += i;' '        block[0] += i;' "$1" '    }' '}' \
        'int main(void) {' '    long *block = calloc(2, 8);' '    sum(block);' '    volatile long past = block[2];' '    free(block);' '}'
}

test_it_survives_moved_lines_and_shows_what_is_new() {
    enter_project
    write_old ''
    configure 'sources: "*.c"' "tools: { lint: { command: \"grep -Hn 'volatile' *.c | sed 's/:  .*/: error: no volatile/'\" } }"
    run "$HEDDLE" baseline
    expect_match out '4 findings are now old'
    cp heddle-baseline.json ../first
    write_old '' '// three' '// more' '// lines'
    sed -i 's|total += i;|total+=i; // slow|; s/$/\r/' main.c
    mkdir below
    cd below || exit
    run "$HEDDLE" check --tool race --tool memory --tool lint
    expect_match out '^race +no new races'
    expect_match out '^memory +no new memory errors'
    expect_match out '^lint +no new messages'
    expect_status 1 "$HEDDLE" race --no-baseline
    cd ..
    write_old 'total -= 1;' '// one more'
    mv main.c renamed.c
    expect_status 1 "$HEDDLE" race --json
    expect_json '[.races[].variable] | index("total")'
    expect_json 'any(.races[].accesses[]; .line == 9)'
    write_old '' && rm renamed.c
    run "$HEDDLE" baseline
    expect_same_file ../first heddle-baseline.json
}

test_the_editor_shows_new_findings_only() {
    enter_project
    write_program main.c racy
    configure 'sources: main.c' "$only_race"
    start_watch
    await race '.state == "findings"'
    run "$HEDDLE" baseline
    await race '.state == "clean" and .summary == "no new races"'
    stop_watch
}

test_a_failed_run_or_a_broken_file_is_no_baseline() {
    enter_project
    write_program main.c racy 'abort();'
    configure 'sources: main.c'
    expect_status 4 "$HEDDLE" baseline
    expect_no_file heddle-baseline.json
    put heddle-baseline.json '{"version": 1, "marks": [' '<<<<<<< HEAD'
    expect_status 2 "$HEDDLE" race
    expect_match err '^heddle-baseline.json:2: error: cannot read this baseline'
    put heddle-baseline.json '{"version": 2}'
    expect_status 2 "$HEDDLE" race
    expect_match err 'needs a newer Heddle'
}

test_a_copy_of_an_old_line_is_new() {
    enter_project
    write_old '        total += i;'
    configure 'sources: main.c' "$only_race"
    run "$HEDDLE" baseline
    write_old ''
    run "$HEDDLE" race
    run "$HEDDLE" baseline
    write_old '        total += i;'
    expect_status 1 "$HEDDLE" race
}

test_a_lesser_run_drops_nothing() {
    enter_project
    put main.c '#include <cilk/cilk.h>' 'long total;' 'int main(int count, char **words) {' \
        '    for (int pass = 0; pass < 2; pass++)' '        cilk_for (int i = 0; i < 8; i++)' \
        '            if (pass && count == 1) total += i;' '}'
    configure 'sources: main.c' "$only_race"
    run "$HEDDLE" baseline
    cp heddle-baseline.json ../first
    put heddle.local.yaml 'args: small'
    run "$HEDDLE" baseline
    expect_match out 'kept +1 earlier mark'
    rm heddle.local.yaml
    echo 'window: main/loop1' >>heddle.yaml
    run "$HEDDLE" baseline
    expect_same_file ../first heddle-baseline.json
}
