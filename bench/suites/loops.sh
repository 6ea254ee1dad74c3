# shellcheck shell=bash
# shellcheck disable=SC2154 # measure.sh sets the shared variables
# What `heddle loops auto` gains beside Polly, and how soon a drag has its verdict.

polly=(-mllvm -polly -mllvm -polly-parallel -mllvm -polly-vectorizer=stripmine -lgomp)

gain() {
    local source=$bench/../examples/loops/$1.c flags=(-O3 -march=native) name turn
    "$heddle" loops auto "$source" -o "$work/auto.c" >/dev/null
    gcc "${flags[@]}" "$source" -o "$work/plain"
    gcc "${flags[@]}" -fopenmp "$work/auto.c" -o "$work/auto"
    "$(newest clang)" "${flags[@]}" "$source" "${polly[@]}" -o "$work/polly"
    [[ $("$work/plain") == "$("$work/auto")" ]] || fail "auto changed what $1 prints"
    forget_samples
    for ((turn = 0; turn < repeats; turn++)); do
        for name in plain auto polly; do
            sample $name wall_time "$work/$name" 2>/dev/null
        done
    done
    printf '%-28s %s %7.2f\n' "$1" "$(ratio plain auto '>=' 0.9)" "$(calculate %f "$(best plain) / $(best polly)")"
}

for example in polynomial matmul seidel shift fusion; do
    wanted $example || continue
    heading "Loops: the whole run's speed-up over gcc -O3 -march=native, of auto (target: none below 0.9) and of Polly"
    gain $example
done

wanted drag || return 0
unset heading_shown
heading "Loops: from a move of the pointer to the painted verdict, in ms and over a frame with nothing to do (target: 50 ms)"
HEDDLE=$heddle node "$bench/../web/tools/drags.js" >"$work/times" || fail "the workbench did not run"
awk -F '\t' '{ printf "%-28s %5d %7.2f %s\n", "drag/" $1, $2, $2 / $3, $2 <= 50 ? "ok" : "MISS" }' "$work/times"
