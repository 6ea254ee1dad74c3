# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # commands have variables of their own, and common.bash sets some
# Windows of passes, and the profile of a window in time.
# shellcheck source=tests/project/common.bash
source "$HEDDLE_SOURCE/tests/project/common.bash"

# work_of FILE WINDOW PASSES [OPTION...]: leaves the profile in `out`.
work_of() {
    run "$HEDDLE" profile "$1" --window "$2" --passes "$3" --cores 4 --json "${@:4}" >&2
    jq .work out
}

# expect_twice ONE TWO: to within 1%.
expect_twice() {
    (($1 > 0 && 100 * $2 > 198 * $1 && 100 * $2 < 202 * $1)) || fail "$2 is not twice $1"
}

test_a_race_is_found_only_in_its_pass() {
    bring passes_cilk.c
    run "$HEDDLE" race passes_cilk.c --window main/loop1 --passes 1-3
    expect_match out '^race +no races \(partial\)$'
    expect_match out '^pass 3$'
    expect_no_match out '^pass 4$'
    expect_status 1 "$HEDDLE" race passes_cilk.c --window passes_cilk.c:29 --passes 3-5 --json
    expect_json '[.races[].variable] == ["seed"] and .partial == "passes 3 to 5 of passes_cilk.c:29"'
}

test_memory_is_checked_up_to_the_end_and_has_no_leaks() {
    bring passes_cilk.c
    run "$HEDDLE" memory passes_cilk.c --window step --passes 6 --json
    expect_json '.errors == [] and .partial'
    expect_status 1 "$HEDDLE" memory passes_cilk.c --window main/loop1 --passes 7-7 --json
    expect_json '[.errors[].line] | unique == [40]'
}

test_the_elision_of_reducers_and_grain_sizes_has_passes() {
    put main.c '#include <cilk/cilk.h>' '#include <stdio.h>' 'void zero(void *view) { *(long *)view = 0; }' \
        'void add(void *left, void *right) { *(long *)left += *(long *)right; }' \
        'long cilk_reducer(zero, add) sum;' 'int main(void) {' '    while (printf("<%ld>", sum))' \
        '#pragma cilk grainsize 1' '        cilk_for (int i = 0; i < 4; i++) sum += i;' '}'
    run "$HEDDLE" memory main.c --window main/loop1 --passes 2
    expect_match out '^<0><6><12>([^<]|$)'
}

test_a_profile_has_just_its_passes() {
    bring passes_cilk.c
    local one two
    one=$(work_of passes_cilk.c main/loop1 2-2 --once)
    two=$(work_of passes_cilk.c main/loop1 2-3 --all)
    expect_twice "$one" "$two"
    expect_json '.previous == null and all(.sites[]; .callee != "set_up" and .callee != "bump")'
    expect_json '.sites[] | select(.kind == "loop") | .count == 2 and .iterations == 40000 and .what_if.exact'
    # Between these two visits there is a call of set_up.
    expect_twice "$one" "$(work_of passes_cilk.c step 4-5 --once)"
    expect_json '[.sites[] | select(.callee == "step" or .callee == "set_up") | .count] == [2]'
}

test_each_thread_of_a_team_counts_its_own_passes() {
    bring passes_team.c
    run "$HEDDLE" race passes_team.c -fopenmp --window main/loop1 --passes 3
    expect_status 1 "$HEDDLE" race passes_team.c -fopenmp --window main/loop1 --passes 4-4 --json
    expect_json '[.races[].variable] == ["shared"]'
    local one
    one=$(work_of passes_team.c main/loop1 1 -fopenmp --once)
    expect_twice "$one" "$(work_of passes_team.c main/loop1 5-6 -fopenmp --once)"
    expect_json '[.sites[] | select(.kind == "loop") | [.count, .iterations]] == [[2, 40000]]'
}

test_the_slowest_thread_finishes() {
    bring passes_threads.c
    expect_status 1 "$HEDDLE" race passes_threads.c --window run/loop1 --passes 4-4 --json
    expect_json '[.races[].variable] == ["shared"]'
    expect_status 1 "$HEDDLE" memory passes_threads.c --window run/loop1 --passes 4 --json
    expect_json '[.errors[].line] | unique == [14]'
}

test_the_slowest_rank_finishes() {
    bring passes_ranks.c
    # shellcheck source=tests/support/mpi.bash
    source "$HEDDLE_SOURCE/tests/support/mpi.bash"
    export OMPI_MCA_odls_base_sigkill_timeout=0
    expect_status 1 "$HEDDLE" race passes_ranks.c -fopenmp --launcher 'mpirun -n 2' --window main/loop1 --passes 2 --json
    expect_json '[.races[].variable] == ["sum"] and .partial and .failure == null'
}

# The program plays the other rank too, which finishes late.
test_a_profiled_rank_that_went_on_ends_with_the_last() {
    put late.c '#include <heddle.h>' '#include <stdio.h>' 'int main(void) {' \
        '    for (int i = 1; i < 9; i++) {' '        heddle_region_begin("step");' \
        '        FILE *letters = fopen("records-window", "a");' \
        '        fputs(i == 4 ? "of" : "", letters), fclose(letters);' \
        '        heddle_region_end("step");' '    }' '}'
    HEDDLE_TOOL=profile run "$HEDDLE" cc late.c -o late
    PMI_SIZE=2 HEDDLE_RECORDS=records HEDDLE_WINDOW=step HEDDLE_WINDOW_PASSES=1-1 expect_status 1 ./late
    expect_equal ofgofc "$(<records-window)"
}

test_a_region_in_a_cxx_library() {
    enter_project
    put step.cpp '#include <heddle.h>' '#include <string>' 'extern "C" void step() {' \
        '    heddle_region_begin(std::string("step").c_str());' '    heddle_region_end("step");' '}'
    put main.c '#include <stdio.h>' 'void step(void);' 'int main(void) { for (int i = 1;; i++) printf("<%d>", i), step(); }'
    configure 'build: c++ -shared -fPIC step.cpp -o libstep.so && cc main.c ./libstep.so -o main' \
        'run: ./main' 'window: step' 'passes: 2'
    run "$HEDDLE" race
    expect_match out '^<1><2>([^<]|$)'
}

test_an_endless_loop_without_events_has_a_profile() {
    put spin.c 'volatile long sink;' 'int main(void) {' '    for (;;)' '        sink++;' '}'
    run "$HEDDLE" profile spin.c --window 0.5 --all --json
    expect_json '.partial == "the first 0.5 s" and .work > 1e5 and .span == .work'
    expect_json '([.lines[].work] | add) > 0.99 * .work'
}

test_a_window_that_cannot_be_had_is_explained() {
    put main.c '#include <cilk/cilk.h>' 'int main(void) {' '    for (int t = 0; t < 2; t++)' \
        '        cilk_for (int i = 0; i < 2; i++) {}' '}'
    expect_status 2 "$HEDDLE" race main.c --window main/loop9
    expect_match err "never reached pass 1 of its window, 'main/loop9'"
    HEDDLE_TOOL=memory HEDDLE_WINDOW=main.c:4 expect_status 1 "$HEDDLE" cc -c main.c
    expect_match err 'main.c:4:.* main/loop1.1 is a parallel loop.*choose the serial loop around it'
    expect_match err 'main.c:3:.*that is main/loop1$'
}

test_each_target_has_its_own_window() {
    enter_project
    put main.c '#include <cilk/cilk.h>' 'long total;' 'int main(void) {' '    for (int pass = 0; pass < 3; pass++)' \
        '        cilk_for (int i = 0; i < 8; i++)' '            if (pass == 2) total += i;' '}'
    local short='short: { window: main/loop1, passes: 2 }'
    configure 'sources: main.c' "targets: { $short, whole: { args: x } }"
    expect_status 1 "$HEDDLE" race --json
    expect_json '.partial == "passes 1 to 2 of main/loop1"'
    configure 'sources: main.c' "targets: { whole: { args: x }, $short }"
    expect_status 1 "$HEDDLE" race --json
    expect_json '.partial == "passes 1 to 2 of main/loop1"'
    configure 'sources: main.c' "targets: { $short, other: { window: step } }"
    expect_status 2 "$HEDDLE" race
    expect_match err "both 'main/loop1' and 'step'"
}
