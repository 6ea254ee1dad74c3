# shellcheck shell=bash
# How the files of programs/ and messages/ are checked. SOURCE names the file. LEVELS, if it is
# set, takes the place of the usual levels of optimisation.

flags_of() {
    sed -n 's|^// flags: ||p' "$1"
}

# A program must draw no warning, and print what its serial elision prints: at each level of
# optimisation, on any number of workers, with steals forced, and when lowered for the tools.
check_programs() {
    local level workers flags
    read -ra flags <<<"-Wall -Wextra -Werror -Wno-cilk-spawn-before-sync $(flags_of "$SOURCE")"
    run_quietly "$HEDDLE" cc --serial "$SOURCE" "${flags[@]}" -o serial
    ./serial >expected
    [[ -s expected ]] || fail "the serial elision printed nothing"
    for level in ${LEVELS:--O0 -O1 -O2 -O3}; do
        run_quietly "$HEDDLE" cc "$level" "$SOURCE" "${flags[@]}" -o parallel
        for workers in 1 2 8; do
            CILK_NWORKERS=$workers run_quietly ./parallel
            expect_same_file expected out
        done
        CILK_NWORKERS=64 HEDDLE_STRESS=${level#-O} run_quietly ./parallel
        expect_same_file expected out
    done
    run_quietly "$HEDDLE" cc --heddle-tool=profile "$SOURCE" "${flags[@]}" -o observed
    run ./observed
    expect_same_file expected out
}

# Each message is expected by a comment on its line, `// LEVEL: PATTERN`, and there are no others.
check_messages() {
    local status=0 line level pattern expected=0
    if grep -q '// error: ' "$SOURCE"; then
        status=1
    fi
    expect_status $status "$HEDDLE" cc -c "$SOURCE" -o object.o
    while IFS=: read -r line level pattern; do
        expect_match err "/${SOURCE##*/}:$line:[0-9]+: ${level#// }: .*${pattern# }"
        expected=$((expected + 1))
    done < <(grep -noE '// (error|warning|note): .*' "$SOURCE")
    expect_count err "^[^ ].*:[0-9]+:[0-9]+: (error|warning|note): " $expected
}
