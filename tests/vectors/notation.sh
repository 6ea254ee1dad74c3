# shellcheck shell=bash
# Cilk Plus's vector notation. A program of programs/ checks itself, and must draw no warning.

programs=$HERE/programs

# passes PROGRAM FLAG...
passes() {
    run_quietly "$HEDDLE" cc -Wall -Wextra -Wshadow -Werror "$programs/$1" "${@:2}" -lm -o program
    CILK_NWORKERS=2 run_quietly ./program
}

# marked_lines FILE WORD
marked_lines() {
    grep -n "// $2\$" "$programs/$1" | cut -d: -f1
}

# Debian can hold only one clang's libomp at a time.
openmp_option() {
    if echo 'int main(void) {}' | "$HEDDLE_CC" -fopenmp -x c - -o probe 2>/dev/null; then
        echo -fopenmp
    else
        echo -Wno-unknown-pragmas
    fi
}

test_sections() {
    passes sections.c -O2
}

test_reductions() {
    passes reductions.c -O2 -pedantic
}

test_hints() {
    passes hints.c -O2 -MD -MF made.d
    expect_match made.d 'check\.h'
}

test_parallel() {
    passes parallel.c -O1 "$(openmp_option)"
    passes parallel.c --serial -Wno-unknown-pragmas
}

# Each host gets seeds of its own. SEED and CASES choose others.
test_random() {
    "${HEDDLE%/bin/heddle}/tests/vectors/vectors_generate" "${SEED:-${#HEDDLE_CC}}" "${CASES:-25}" >random.c
    run_quietly "$HEDDLE" cc -O2 -w -I "$programs" random.c -o random
    run_quietly ./random
}

test_lookalikes_go_to_the_host() {
    run_quietly "$HEDDLE" cc -std=gnu2x -w -S -save-temps "$programs/lookalikes.c" -o ours.s
    "$HEDDLE_CC" -std=gnu2x -w -S -save-temps "$programs/lookalikes.c" -o theirs.s
    expect_same_file theirs.s ours.s
    printf '#include "%s"\nvoid f(void) { a[:] = 0; }\n' "$programs/lookalikes.c" >mixed.c
    run_quietly "$HEDDLE" cc -std=gnu2x -w -c mixed.c
}

# For preprocessed text, clang gives a remark's place in a note.
test_host_vectorises() {
    local line report=-fopt-info-vec-optimized
    [[ $HEDDLE_CC != clang* ]] || report=-Rpass=loop-vectorize
    run "$HEDDLE" cc -O2 -S "$report" "$programs/kernels.c"
    for line in $(marked_lines kernels.c vectorised); do
        expect_match err "kernels.c:$line:.*vectorized|source location for .*kernels.c:$line:"
    done
    [[ $HEDDLE_CC == clang* ]] || expect_match kernels.s '^_ZGV.*_cube:'
}

# Each message is expected by a comment on its line, `// LEVEL: PATTERN`, and there are no others.
test_messages() {
    local source line level pattern expected
    for source in "$HERE"/messages/*.c*; do
        [[ $HEDDLE_CC == gcc || $source == */host.* ]] || continue # Heddle's own are the same
        expect_status 1 "$HEDDLE" cc -c "$source" -o object.o
        expect_no_file object.o
        expected=0
        while IFS=: read -r line level pattern; do
            expect_match err "/${source##*/}:$line:[0-9]+: ${level#// }: .*${pattern# }"
            expected=$((expected + 1))
        done < <(grep -noE '// (error|warning): .*' "$source")
        expect_count err "^[^ ].*:[0-9]+:[0-9]+: (error|warning): " $expected
        expect_match err ' \^'
    done
}

test_host_still_warns() {
    printf '%s\n' 'void f(int *a) {' '    int idle;' '    a[0:2] = 0;' '}' >idle.c
    expect_status 1 "$HEDDLE" cc -std=c89 -pedantic -Wall -Werror -c idle.c
    expect_count err '^idle.c:[0-9:]+ error' 1
    expect_match err '^idle.c:2:9: .*unused variable'
}

test_cxx() {
    run_quietly "$HEDDLE" c++ -O1 -Wall -Wextra -Werror "$programs/templates.cpp" -o program
    run_quietly ./program
}

test_tools_name_the_line() {
    expect_status 1 "$HEDDLE" race "$programs/race.c"
    expect_match out "race.c:$(marked_lines race.c found):[0-9]+: error: race on 'shared\[i\]'"
    expect_match out '^race +1 race'
    [[ $HEDDLE_CC == gcc ]] || return 0
    expect_status 1 "$HEDDLE" memory "$programs/memory.c"
    expect_match out "memory.c:$(marked_lines memory.c found):[0-9:]* error"
    run "$HEDDLE" profile "$programs/parallel.c"
    expect_match out 'parallel.c:[0-9]+'
}
