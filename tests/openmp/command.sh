# shellcheck shell=bash
# What `heddle race` does around an OpenMP program: its build, its settings, and what it cannot check.

test_an_unknown_entry_point_links_and_gives_no_comfort() {
    local entry=GOMP_parallel_end
    [[ $HEDDLE_CC == *clang* ]] && entry=__kmpc_end
    cat >old.c <<END
#include <omp.h>
void $entry(void *);
int main(int argc, char **argv) {
    if (argc > 5)
        $entry(argv);
    omp_free(omp_alloc(8, omp_default_mem_alloc), omp_default_mem_alloc);
}
END
    expect_status 4 "$HEDDLE" race old.c
    cat out err >all
    expect_match all "uses $entry"
    expect_no_match all "omp_alloc"
}

test_stand_ins_for_openmp_still_link() {
    printf 'int omp_get_thread_num(void) { return 0; }\nint main(void) { return omp_get_thread_num(); }\n' >own.c
    expect_status 0 "$HEDDLE" race own.c
}

test_errors_are_those_of_the_original_text() {
    printf 'int main(void) {\n#pragma omp parallel for\nfor (int i = 0; i < 9; i++)\nmissing++;\n}\n' >wrong.c
    expect_status 3 "$HEDDLE" race wrong.c
    cat out err >all
    expect_match all "wrong.c:4"
    expect_no_match all "__heddle"
}

test_separate_files_and_one_thread() {
    cat >work.c <<'END'
int cells[9];
void work(void) {
#pragma omp for
    for (int i = 0; i < 9; i++)
        cells[i / 2] = i;
}
END
    printf 'void work(void);\nint main(void) {\n#pragma omp parallel\nwork();\n}\n' >main.c
    expect_status 1 env OMP_NUM_THREADS=1 "$HEDDLE" race main.c work.c
    expect_match out "^work.c:5:9: error: race on 'cells"
    expect_no_match out "not checked"
}

test_openmp_is_noticed_in_a_macro_of_a_header() {
    printf '#pragma once\n#include "team.h"\n#define TEAM _Pragma("omp parallel")\n' >inner.h
    printf '#pragma once\n#include "inner.h"\n' >team.h
    printf '#include "team.h"\nint n;\nint main(void) {\nTEAM n++;\n}\n' >main.c
    expect_status 1 "$HEDDLE" race main.c
    expect_match out "race on 'n'"
}

test_a_tangle_of_dependences_is_coarsened_and_says_so() {
    cat >tangle.c <<'END'
int cells[30000], shared;
int main(void) {
#pragma omp parallel
#pragma omp single
    for (int i = 1; i < 30000; i++) {
#pragma omp task depend(in : cells[i / 2]) depend(out : cells[i])
        shared = cells[i] = cells[i / 2] + 1;
    }
}
END
    expect_status 1 "$HEDDLE" race --json --max-memory 1G tangle.c
    expect_equal '[true,true,["shared"]]' "$(jq -c '[.complete, .coarse, [.races[].variable]]' out)"
}

test_a_list_of_thread_counts_has_one_for_each_level() {
    cat >levels.c <<'END'
#include <omp.h>
#include <stdio.h>
static void descend(void) {
#pragma omp parallel
#pragma omp master
    if (printf("%d", omp_get_num_threads()) && omp_get_level() < 3)
        descend();
}
int main(void) {
    descend();
    puts("");
}
END
    run env OMP_NUM_THREADS=3,2 "$HEDDLE" race levels.c
    expect_match out '^322$'
}
