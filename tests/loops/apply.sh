# shellcheck shell=bash
# `heddle loops apply`: where scripts come from, what each step means, and what is refused.
# shellcheck source=tests/loops/common.bash
source "$HEDDLE_SOURCE/tests/loops/common.bash"

wavefront='skew([0], 1, 2, -1);'

test_a_script_that_breaks_a_dependence_writes_nothing() {
    wave
    echo kept >new.c
    expect_status 1 "$HEDDLE" loops apply old.c --nest 4 --script 'reverse([0], 1);' -o new.c
    expect_match err "^old.c:6:.*breaks a flow dependence: 'a\[i - 1\]\[j\]' at i = 2, j = 1 reads"
    expect_equal kept "$(<new.c)"
    expect_status 1 "$HEDDLE" loops apply old.c --nest 4 --script 'reverse([0], 1);' --json
    expect_equal 'flow null' "$(jq -r '"\(.nests[0].broken.kind) \(.code)"' out)"
    run "$HEDDLE" loops apply old.c --nest 4 --script "reverse([0], 1); reverse([0], 1); $wavefront" -o new.c
    expect_match new.c 'pragma omp parallel for'
    expect_same_output old.c new.c
}

test_a_script_comes_from_a_flag_a_file_or_a_comment() {
    wave
    run "$HEDDLE" loops apply old.c --nest 5 --script "$wavefront" -o flag.c
    printf '\xef\xbb\xbf# caf\xe9\r\n%s\r\n' "$wavefront" >'my steps.clay'
    run "$HEDDLE" loops apply old.c --nest 4 --script-file 'my steps.clay' -o file.c
    expect_same_file flag.c file.c
    sed -e "4i #pragma scop\n/* Clay\n$wavefront\n*/" -e '6a #pragma endscop' old.c >scop.c
    run "$HEDDLE" loops apply scop.c -o comment.c
    expect_match comment.c 'pragma omp parallel for'
    expect_same_output old.c comment.c
}

# expect_axes SCRIPT EXPECTED: each statement's number, beta and axes.
expect_axes() {
    run "$HEDDLE" loops show old.c --nest 4 --json --script "$1"
    expect_equal "$2" "$(jq -r '[.nests[0].statements[] | "S\(.number) \(.beta | join("")) (\(.axes | join(", ")))"] | join("; ")' out)"
}

test_each_step_means_what_it_does_in_clay() {
    program old.c <<'END'
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            a[i][j] += i;
            b[i][j] += j;
        }
END
    local second='S2 001 (i, j)'
    expect_axes 'shift([0,0,0], 1, [1], 2)' "S1 000 (-2 - n + i, j); $second"
    expect_axes 'skew([0,0,0], 2, 1, 3)' "S1 000 (i, -3i + j); $second"
    expect_axes 'grain([0,0,0], 1, 2); reshape([0,0,0], 2, 1, -1)' "S1 000 (2i, i + j); $second"
    expect_axes 'grain([0], 2, 4); densify([0], 2); reverse([0,0,0], 1)' "S1 000 (-i, j); $second"
    expect_axes 'interchange([0], 1, 2, 1)' 'S1 000 (j, i); S2 001 (j, i)'
    expect_axes 'split([0,0,0], 1)' 'S1 000 (i, j); S2 100 (i, j)'
    expect_axes 'fission([0,0,0], 1); fuse([0])' 'S1 000 (i, j); S2 010 (i, j)'
    expect_axes 'reorder([0,0], [1,0])' 'S2 000 (i, j); S1 001 (i, j)'
    expect_axes 'tile([0,0], 2, 1, 8)' 'S1 0000 (floor((j)/8), i, j); S2 0001 (floor((j)/8), i, j)'
    expect_axes 'stripmine([0], 1, 8); linearize([0], 1)' "S1 000 (i, j); $second"
    expect_axes 'iss([0,0], {1|||-3}); collapse([0,0])' "S1 000 (i, j); $second"
    expect_axes 'embed([0,0,1])' 'S1 000 (i, j); S2 0010 (i, j, 0)'
    local steps
    for steps in 'peel([0], {-3})' 'peel([0], {-1|3})' 'unroll([0,0], 4)' 'iss([0,0], {1,-1|||0})' \
        'embed([0,0,1]); unembed([0,0,1,0])' 'context([1,1,-5]); reverse([0], 1)'; do
        run "$HEDDLE" loops apply old.c --nest 4 --script "$steps" -o new.c
        expect_same_output old.c new.c
    done
}

test_lines_can_be_taken_as_one_nest() {
    program old.c <<'END'
    for (int i = 0; i < n; i++)
        a[0][i] += i;
    for (int i = 1; i < n; i++)
        b[0][i] += a[0][i - 1];
END
    expect_status 2 "$HEDDLE" loops apply old.c --nest 4 --script 'fuse([0])'
    expect_match err 'FIRST-LAST'
    run "$HEDDLE" loops apply old.c --nest 4-7 --script 'shift([1], 1, [], 1); fuse([0])' -o new.c
    expect_count new.c 'for \(' 1
    expect_match new.c 'b\[0\]\[i \+ 1\] \+= a\[0\]\[i\];'
    expect_same_output old.c new.c
}

# expect_error STATUS PATTERN WORD...
expect_error() {
    expect_status "$1" "$HEDDLE" loops "${@:3}"
    expect_match err "$2"
    expect_empty out
}

test_a_mistake_is_told_with_its_place() {
    wave
    local apply=(apply old.c --nest 4 --script)
    expect_error 2 "^--script:2:2: error: there is no step 'tlie'; did you mean 'tile'" "${apply[@]}" $'\n tlie([0]);'
    expect_error 2 "^--script:1:10: error: expected '\)'" "${apply[@]}" 'fuse([0] 1)'
    expect_error 2 'there is no \[3\] at this step' "${apply[@]}" 'reverse([3], 1)'
    expect_error 2 'there is no depth 5' "${apply[@]}" 'reverse([0], 5)'
    expect_error 2 'up to 1000000 in size' "${apply[@]}" 'grain([0], 1, 99999999999)'
    expect_error 2 'several iterations' "${apply[@]}" 'linearize([0], 1)'
    expect_error 2 'nests at lines 4, 10, 14; choose one' apply old.c --script "$wavefront"
    expect_error 2 '^old.c:2: error: there is no loop nest at this line' show old.c --nest 2
    expect_error 2 "takes a line, or FIRST-LAST" show old.c --nest 9-3
    expect_error 2 "did you mean '--parallel'" auto old.c --paralel
    expect_error 2 "cannot read 'none.c'" show none.c
    expect_error 2 'reads C' show old.f90
    echo 'int broken(' >>old.c
    expect_error 3 '^old.c:17:.*error' show old.c
}

test_the_rest_of_the_file_is_untouched() {
    wave plain.c
    { printf '\xef\xbb\xbf// caf\xe9\n' && cat plain.c; } | LC_ALL=C sed 's/$/\r/' >'é x.c'
    run "$HEDDLE" loops apply 'é x.c' --nest 5 --script "$wavefront" -o new.c
    cmp <(head -n 4 'é x.c') <(head -n 4 new.c)
    cmp <(tail -n 10 'é x.c') <(tail -n 10 new.c)
    expect_count new.c $'[^\r]$' 0
    expect_same_output plain.c new.c
}

test_examples_become_parallel_and_race_free() {
    local example line
    for example in "$HEDDLE_SOURCE"/examples/loops/*.c; do
        sed -E 's/^#define N .*/#define N 150/' "$example" >old.c
        line=$(grep -n -m 1 'for (' old.c | cut -d : -f 1)
        run "$HEDDLE" loops apply old.c --nest "$line" --script-file "${example%.c}.clay" -o new.c
        expect_match new.c 'pragma omp parallel for'
        expect_same_output old.c new.c
        run "$HEDDLE" race new.c
    done
}

test_a_loop_up_to_a_product_of_sizes_is_taken_to_be_long() {
    cat >area.c <<'END'
double cos(double);
void f(int w, int h, double *a) {
    for (int i = 0; i < w * h; i++)
        a[i] = cos(a[i]);
}
END
    run "$HEDDLE" loops auto area.c --cores 4
    expect_match out 'pragma omp parallel for'
}

test_an_obstacle_to_several_loops_is_named_once() {
    program old.c <<'END'
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            puts("");
END
    run "$HEDDLE" loops show old.c
    expect_equal 1 "$(grep -c -e '--pure puts' out)"
}

test_a_directive_holds_across_comments_and_conditions() {
    local above
    for above in '#pragma omp parallel for' '#ifdef _OPENMP\n#pragma omp parallel \\\n    for\n#endif' \
        '#pragma omp parallel for\n\n/* by\n   rows */' '_Pragma("omp parallel for")\n// by rows'; do
        printf 'void f(int *a) {\n%b\nfor (int i = 0; i < 9; i++) a[i] = i;\n}\n' "$above" >old.c
        expect_status 1 "$HEDDLE" loops apply old.c
        expect_match err 'under a directive'
    done
    printf 'void f(int *a) {\n#pragma omp atomic\n++*a;\n#define N 9\nfor (int i = 0; i < N; i++) a[i] = i;\n}\n' >old.c
    run "$HEDDLE" loops apply old.c
}

test_a_loop_under_a_macro_that_may_be_a_pragma_is_left_alone() {
    local macros='#define OMP(x) _Pragma(#x)\n#define SIMD\n#define STEP(x) (x)++;\n' above
    local loop='for (int i = 0; i < 9; i++) a[i] = i;'
    for above in 'OMP(omp parallel for)\n' 'a[0] = 1; SIMD /* ; */\n' '_Pragma("GCC ivdep") ' \
        'if (a[0] == 0x29) SIMD' 'for (int t = 0; t < 9; t++) OMP(omp simd)' 'OMP(omp parallel) if (a)'; do
        printf '%bvoid f(int *a) {\n%b %s\n}\n' "$macros" "$above" "$loop" >old.c
        expect_status 1 "$HEDDLE" loops apply old.c
        expect_match err 'under a (_Pragma|directive)'
    done
    for above in 'STEP(a[0])' "if (a[0] == '(')" 'if (a[0]) STEP(a[1]) else' 'again:'; do
        printf '%bvoid f(int *a) {\n%b %s\n}\n' "$macros" "$above" "$loop" >old.c
        run "$HEDDLE" loops apply old.c
    done
}

test_only_the_builtin_expect_is_taken_to_be_pure() {
    echo 'long expect(long, long); void f(long *a) { for (int i = 0; i < 9; i++) a[i] = expect(i, 0); }' >old.c
    expect_status 1 "$HEDDLE" loops apply old.c
    expect_match err 'may have effects'
    sed -i 's/= expect/= __builtin_expect/' old.c
    run "$HEDDLE" loops apply old.c
}
