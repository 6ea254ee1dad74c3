# shellcheck shell=bash
# How the files of programs/ and messages/ are checked. SOURCE names the file.

# A program must print what its serial elision prints, on any number of workers and with steals
# forced. C++ is slow to compile, so it gets -O2; and -O0 over some hosts, unless LEVELS is set.
check_programs() {
    local level workers flags levels=(-O2)
    read -ra flags <<<"-Wall -Wextra -Werror $(sed -n 's|^// flags: ||p' "$SOURCE")"
    [[ $HEDDLE_CC == clang-* || ${LEVELS-} ]] || levels+=(-O0)
    run_quietly "$HEDDLE" c++ --serial "$SOURCE" "${flags[@]}" -o serial
    ./serial >expected
    [[ -s expected ]] || fail "the serial elision printed nothing"
    for level in "${levels[@]}"; do
        run_quietly "$HEDDLE" c++ "$level" "$SOURCE" "${flags[@]}" -o parallel
        for workers in 1 2 8; do
            CILK_NWORKERS=$workers run_quietly ./parallel
            expect_same_file expected out
        done
        CILK_NWORKERS=16 HEDDLE_STRESS=${level#-O} run_quietly ./parallel
        expect_same_file expected out
    done
}

# Each error is expected by a comment on its line, `// error: PATTERN`, and there are no others.
check_messages() {
    local line pattern flags expected=0
    read -ra flags <<<"$(sed -n 's|^// flags: ||p' "$SOURCE")"
    [[ ${flags[*]} == *-Werror=* ]] || flags+=(-w)
    expect_status 1 "$HEDDLE" c++ "${flags[@]}" -c "$SOURCE" -o object.o
    while IFS=: read -r line _ pattern; do
        expect_match err "/${SOURCE##*/}:$line:[0-9]+: error: .*${pattern# }"
        expected=$((expected + 1))
    done < <(grep -noE '// error: .*' "$SOURCE")
    expect_count err "^[^ ].*:[0-9]+:[0-9]+: error: " $expected
}
