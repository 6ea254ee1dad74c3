# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # programs have variables of their own, and common.bash sets some
# Kinds of variant, and their builds.
# shellcheck source=tests/lab/common.bash
source "$HEDDLE_SOURCE/tests/lab/common.bash"

write_parts() {
    put parts.c '#include <unistd.h>' 'static int base = 40;' 'static int extra(void) { return 2; }' \
        'int answer(void) {' '    for (int i = 0; i < 2; i++) usleep(500);' '    return base + extra();' '}' \
        'int other(void) { return 7; }'
    write_main 'int answer(void), other(void); printf("%d %d\n", answer(), other());'
}

test_a_replacement_sees_the_statics_of_its_source() {
    enter_project 'my projé'
    write_parts
    printf '\xef\xbb\xbf// caf\xe9\r\nstatic int two(void) { return extra(); }\r\nint answer(void) { usleep(1000); return base + two(); }\r\n' >'new é.inc'
    put tuned/bad.c 'int answer(void) { return base; }'
    configure_lab 'variants:' '  base:' '  new: { replace: [new é.inc] }' '  bad: { replace: tuned/bad.c }'
    expect_status 1 lab run --runs 1 --json
    expect_json '[.rows[] | select(.interval == "total") | .state] == ["ok", "ok", "wrong"]'
    expect_json '[.rows[] | select(.interval == "answer") | .file][:2] == ["parts.c", "new é.inc"]'
    put tuned/bad.c 'int anwser(void) { return 1; }'
    expect_status 2 lab build bad
    expect_match err "^heddle.yaml:6:.*replaces nothing"
    expect_match err "did you mean 'answer'"
    put tuned/bad.c '' 'int answer(void) { return missing; }'
    expect_status 3 lab build bad
    expect_match err '^tuned/bad.c:2:.*missing'
}

test_only_what_changed_is_built_again() {
    enter_project
    write_parts
    count_compiles
    configure_lab 'variants: { base: {}, fast: { cflags: -O1 } }'
    expect_compiled 'main.c parts.c' lab run --runs 1
    expect_compiled '' lab run --runs 1
    echo '// more' >>parts.c
    expect_compiled parts.c lab run --runs 1
    expect_compiled '' lab build fast
    expect_match out '^parts.c:5: note: answer/loop1 is timed$'
    echo '#warning look' >>parts.c
    run lab build fast
    expect_match err '^parts.c:10:.*warning: .*look'
}

test_a_makefile_gets_each_variants_flags_and_environment() {
    enter_project
    write_main 'if (LEVEL != atoi(getenv("WANT")) || strcmp(argv[1], "a b")) return 1;'
    put Makefile 'prog: main.c' $'\t$(CC) -o $@ $<'
    configure 'build: make' 'run: ./prog' 'lab:' '  datasets: { one: "'"'a b'"'" }' '  variants:' \
        '    one: { cflags: -DLEVEL=1, env: { WANT: 1 } }' \
        '    two: { extends: one, cflags: -ULEVEL -DLEVEL=2, env: { WANT: 2 } }'
    run lab run --runs 1
    expect_no_match out 'differ in'
    expect_no_file prog
    expect_rows '1 2' "SELECT environment ->> 'WANT' FROM setups ORDER BY 1"
}

test_a_revision_is_built_without_touching_the_tree() {
    enter_project
    write_main 'puts("old");'
    put gone.c 'int gone;'
    git init -q . && git add . && git -c user.name=a -c user.email=a@localhost commit -qm first
    rm gone.c
    write_main 'puts("new");'
    put added.c 'int added;'
    configure_lab 'variants: { now: {}, before: { revision: HEAD } }'
    expect_status 1 lab run --runs 1
    expect_match out 'before is wrong: .*old.*new|before is wrong: .*new.*old'
    expect_rows "$(git rev-parse HEAD) $(git rev-parse HEAD)+" 'SELECT commit_id FROM setups ORDER BY 1'
    expect_match main.c new
    configure_lab 'variants: { before: { revision: nowhere } }'
    expect_status 2 lab run
    expect_match err '^heddle.yaml:3:.*nowhere'
}

test_a_loop_script_keeps_the_names_of_intervals() {
    enter_project
    put main.c '#include <stdio.h>' 'double a[300][300], b[300][300], sum;' 'int main(void) {' \
        '    for (int i = 0; i < 300; i++)' '        for (int j = 0; j < 300; j++) {' \
        '            a[j][i] = i + j;' '            b[j][i] = i - j;' '        }' \
        '    for (int i = 0; i < 300; i++) sum += a[i][7] * b[i][9];' '    printf("%g\n", sum);' '}'
    configure_lab 'variants:' '  base:' '  split: { loops: { file: main.c, nest: 4, script: "split([0,0,0], 1);" } }'
    run lab run --runs 1 --json
    expect_json '[.rows[] | select(.variant == "split") | [.interval, .unmatched]] | sort ==
        [["main", false], ["main/loop1", false], ["main/loop2", false], ["total", false]]'
    run lab show main/loop1 --variant split --json
    expect_json '.cells[0].source | test("omp parallel")'
}

test_a_command_line_is_captured() {
    enter_project
    write_main 'printf("%s\n", NAME);'
    printf '%s\r\n' '# mine' 'sources: main.c' 'cflags: -DNAME=0' 'lab:' '    runs: 1' '# last' 'cores: 2' >heddle.yaml
    mkdir below
    (cd below && run lab capture 'it'\''s: "x"' -- A='1, 2' gcc -O2 -UNAME '-DNAME="a #b"' -I.. ../main.c -o prog -lm)
    run lab capture plain -- 'cc -O1'
    expect_count heddle.yaml $'\r$' 11
    expect_match heddle.yaml '^      plain: \{ cc: cc, cflags: -O1 \}'
    run lab list --json
    expect_json '.variants == ["base", "it'\''s: \"x\"", "plain"]'
    run lab run --reference 'it'\''s: "x"' 'it'\''s: "x"'
    expect_rows '"1, 2"' "SELECT environment ->> 'A' FROM setups"
    cp heddle.yaml ../before
    expect_status 2 lab capture plain -- cc -O2
    expect_status 2 lab capture made -- make all
    expect_same_file ../before heddle.yaml
    configure 'lab: { variants: { a: {} } }  # é'
    run lab capture b -- cc main.c
    expect_equal 'lab: { variants: { a: {}, b: { cc: cc, sources: [main.c] } } }  # é' "$(<heddle.yaml)"
}

test_intervals_go_deeper_and_off_and_short_ones_are_flagged() {
    enter_project
    write_main 'for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) usleep(500);
        void tiny(void); for (int i = 0; i < 300000; i++) tiny();'
    put tiny.c 'volatile int n; void tiny(void) { for (int i = 0; i < 2; i++) n++; }'
    configure_lab 'intervals: { off: main/loop1 }'
    run lab run --runs 1 --depth 2 --sensor main --json
    expect_json '[.rows[].interval] | sort == ["main", "main/loop2", "main/loop2.1", "main/loop3", "tiny/loop1", "total"]'
    expect_json '.rows[] | select(.interval == "tiny/loop1") | .short and .seconds == null'
    run lab report
    expect_match out '^tiny/loop1 +too short$'
}

test_a_replacement_goes_into_the_source_that_is_meant() {
    enter_project
    write_parts
    put unused/parts.c 'int answer(void) { return 42; }'
    put tuned/parts.c 'int answer(void) { return 0; }'
    configure 'build: $CC main.c parts.c' 'run: ./a.out' 'lab:' '  variants: { base: {}, bad: { replace: tuned/parts.c } }'
    expect_status 1 lab run --runs 1
    mkdir src && mv parts.c src
    expect_status 2 lab build bad
    expect_match err "both src/parts.c and unused/parts.c define 'answer'"
}

test_a_replacement_leaves_its_neighbours_alone() {
    enter_project
    put parts.c '#define COUNTER(name) static int name = 3;' 'COUNTER(three)' 'int f(int x) { return x * three; }' \
        'static int add(a, b)' 'int a; int b;' '{ return a + b; }' 'int g(void) { return add(1, 2); }' \
        'int h(p) struct s *p; { return !p; }' 'int last(void) { return 1; }'
    put scale.c 'static int scale(int x) { return x * 100; }' 'int hundred(void) { return scale(1); }'
    write_main 'int f(int), g(void), h(), last(void), hundred(void); printf("%d %d %d %d %d\n", f(1), g(), h(NULL), last(), hundred());'
    put tuned/new.c 'static int scale(int x) { return x * three; }' 'int f(int x) { return scale(x); }' \
        'static int add(int a, int b) { return b + a; }' 'int last(void) { return 2 - 1; }'
    configure_lab 'variants: { base: {}, new: { replace: tuned/new.c } }'
    run lab run --runs 1 --json
    expect_json '[.rows[] | select(.variant == "new" and .file == "tuned/new.c").interval] | sort == ["add", "f", "last"]'
}

test_only_the_compilers_own_words_are_captured() {
    enter_project
    write_main ''
    configure 'sources: main.c'
    run lab capture cached -- ccache gcc -O2 main.c
    expect_match heddle.yaml 'cached: \{ cc: gcc, cflags: -O2,'
    expect_status 2 lab capture both -- 'gcc main.c && ./a.out'
    expect_match err "'&&' needs a shell"
}

test_a_replacement_includes_a_header_that_is_replaced() {
    enter_project
    put two.h 'static inline int two(void) { return 2; }'
    put parts.c '#include "two.h"' 'int four(void) { return 2 * two(); }'
    write_main 'int four(void); printf("%d\n", four());'
    put tuned/two.h 'static inline int two(void) { return 1 + 1; }'
    put tuned/parts.c '#include "two.h"' 'int four(void) { return two() + two(); }'
    configure_lab 'variants: { base: {}, new: { replace: [tuned/two.h, tuned/parts.c] } }'
    run lab run --runs 1
}
