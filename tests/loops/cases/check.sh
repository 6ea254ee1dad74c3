# shellcheck shell=bash
# What must hold of $CASE, a program that prints its results. Its comments say the rest:
#
#   // parallel            on a loop's line; or `// serial: PATTERN`, with the reason
#   // refused: PATTERN    on the line that is in the way
#   // flags: WORDS        for heddle loops
#   // script LINE: STEPS  to apply to the nest at that line, and then `// has: PATTERN` of its code

said() {
    grep -n "// $1" "$CASE" | sed "s|:.*// $1:\? *| |" || true
}

check_verdicts() {
    run "$HEDDLE" loops show --json "$CASE" "${flags[@]}"
    jq -r '.nests[] | (.loops[] | "\(.line) \(if .parallel then "parallel" else "serial \(.why)" end)"),
        (.obstacle // empty | "\(.line) refused \(.reason); \(.help)")' out >verdicts
    local kind line pattern
    for kind in parallel serial refused; do
        while read -r line pattern; do
            grep -Eq "^$line $kind.*$pattern" verdicts || fail "line $line is not '$kind $pattern': $(<verdicts)"
        done < <(said "$kind")
    done
    expect_equal "$(said refused | cut -d ' ' -f 1)" "$(awk '$2 == "refused" { print $1 }' verdicts | sort -nu)"
}

# same_results FILE COMPILER...
same_results() {
    run_quietly "${@:2}" -O1 -Wall -Wextra -Wno-unknown-pragmas "$1" -o new -lm
    run env OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive CILK_NWORKERS=3 ./new
    expect_same_file expected out
}

check() {
    local flags line steps pattern
    read -ra flags < <(said flags | cut -d ' ' -f 2-) || true
    check_verdicts
    run gcc -w "$CASE" -o old -lm
    ./old >expected
    : >all.c
    while read -r _ line steps; do
        run "$HEDDLE" loops apply "$CASE" "${flags[@]}" --nest "${line%:}" --script "$steps" -o new.c
        same_results new.c gcc -fopenmp -fsanitize=address,undefined -fno-sanitize-recover=all
        cat new.c >>all.c
    done < <(said script)
    while read -r _ pattern; do
        expect_match <(grep -v '// has' all.c) "$pattern"
    done < <(said has)
    run "$HEDDLE" loops auto "$CASE" "${flags[@]}" --parallel cilk -o auto.c
    same_results auto.c "$HEDDLE" cc
}
