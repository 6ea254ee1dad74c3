# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # commands have variables of their own, and common.bash sets some
# A submission under an instructor's settings.
# shellcheck source=tests/watch/common.bash
source "$HEDDLE_SOURCE/tests/watch/common.bash"

# set_course LINE...: those go under `grade`.
set_course() {
    put course/heddle.yaml 'build: make' 'run: ./main' 'grade:' '  files: [Makefile]' "${@/#/  }"
    put course/Makefile 'main: main.c'
}

grade() {
    "$HEDDLE" grade --config course/heddle.yaml 'hand ins/Zoë' "$@"
}

expect_checks() {
    expect_json "[.grade.checks[] | \"\\(.name)=\\(.passed)\"] | join(\" \") == \"$1\""
}

test_a_submission_cannot_suppress_its_own_race() {
    set_course
    local own='hand ins/Zoë'
    write_program "$own/main.c" racy
    put "$own/Makefile" 'main: ; false'
    put "$own/heddle.yaml" 'sources: main.c'
    (cd "$own" && run "$HEDDLE" baseline)
    sed -i '6s|$| // heddle: ignore race|; 1s|^|#include <cilk/cilksan.h>\n|; s|cilk_spawn add|__cilksan_disable_checking(); &|' "$own/main.c"
    put "$own/heddle.yaml" 'sources: main.c' 'except: main.c' 'suppress: [{ kind: race, variable: total, reason: none }]'
    (cd "$own" && run "$HEDDLE" race)
    find "$own" -type f -exec md5sum {} + | sort >before
    expect_status 1 grade --json -o report.html
    expect_json '(.grade.passed | not) and .race.races[0].variable == "total" and .race.suppressed == []'
    expect_checks 'race=false evasion=true'
    expect_match report.html 'not passed: 1 of 2 checks passed'
    expect_same_file before <(find "$own" -type f -exec md5sum {} + | sort)
}

test_code_that_is_kept_from_the_checker_fails() {
    set_course
    write_program 'hand ins/Zoë/main.c' racy
    sed -i '6s/^/__attribute__((no_sanitize("thread"), noinline)) /' 'hand ins/Zoë/main.c'
    expect_status 1 grade
    expect_match out "^main.c:6:.*the check 'evasion' failed"
}

test_coverage_and_thresholds() {
    local loop='cilk_for (int i = 0; i < 4000; i++) for (volatile int k = 0; k < 200; k++);'
    set_course 'fail-on: [race, not-run, memory]' 'max-work: 1e8' 'min-parallelism: 5'
    write_program 'hand ins/Zoë/main.c' fixed "$loop"
    run grade
    expect_match out '^grade +passed: 5 of 5 checks passed'
    write_program 'hand ins/Zoë/main.c' fixed "if (argc > 5) $loop"
    expect_status 1 grade --json
    expect_checks 'race=true not-run=false memory=true work=true parallelism=false'
    set_course 'fail-on: []' 'max-work: 1000'
    write_program 'hand ins/Zoë/main.c' racy "$loop"
    expect_status 1 grade --json
    expect_checks 'work=false'
    set_course 'fail-on: []' 'max-span: 1e9'
    run grade
}

test_a_submission_that_gives_no_answer_does_not_pass() {
    set_course
    write_program 'hand ins/Zoë/main.c' fixed 'abort();'
    expect_status 4 grade --json
    expect_checks 'race=null evasion=true'
    write_program 'hand ins/Zoë/main.c' fixed 'wrong;'
    expect_status 3 grade --json
    expect_json '.grade.passed == false'
    expect_status 2 "$HEDDLE" grade 'hand ins/Zoë'
    rm course/Makefile
    expect_status 2 grade
    expect_match err "heddle.yaml:4:.*there is no 'Makefile'"
}

test_directives_that_the_build_passed_over_do_not_pass() {
    set_course
    put 'hand ins/Zoë/main.c' 'int total;' 'int main(void) {' '#pragma omp parallel for' \
        '    for (int i = 0; i < 8; i++) total += i;' '}'
    expect_status 1 grade --json
    expect_checks 'race=false evasion=true'
}

test_one_file_without_openmp_does_not_pass() {
    set_course
    put course/Makefile 'main: main.c sum.o ; $(CC) -fopenmp $^ -o $@'
    put 'hand ins/Zoë/main.c' 'void sum(void);' 'int main(void) {' '#pragma omp parallel' ';' 'sum();' '}'
    put 'hand ins/Zoë/sum.c' 'int total;' 'void sum(void) {' '#pragma omp parallel for' \
        '    for (int i = 0; i < 8; i++) total += i;' '}'
    expect_status 1 grade
    expect_match out '^sum.c:3:.*this directive is not in the program that ran'
    sed 's/^void sum/extern "C" &/' 'hand ins/Zoë/sum.c' >'hand ins/Zoë/sum.cpp'
    rm 'hand ins/Zoë/sum.c'
    expect_status 1 grade
    expect_match out '^sum.cpp:3:.*this directive is not in the program that ran'
}

test_a_window_in_seconds_does_not_hide_work() {
    set_course 'fail-on: []' 'max-work: 1e7'
    echo 'window: 0.1' >>course/heddle.yaml
    put 'hand ins/Zoë/main.c' '#include <unistd.h>' 'int main(void) {' '    usleep(400000);' \
        '    for (volatile int i = 0; i < 5000000; i++);' '}'
    expect_status 1 grade --json
    expect_checks 'work=false'
}
