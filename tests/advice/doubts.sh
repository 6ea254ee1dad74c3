# shellcheck shell=bash
# Advice that is held back or qualified.
# shellcheck source=tests/advice/common.bash
source "$HERE/common.bash"

test_a_gain_that_memory_may_take_is_doubted() {
    [[ $(uname -m) == x86_64 ]] || return 0
    cat >triad.c <<'END'
#include <cilk/cilk.h>
double a[3 << 20], b[3 << 20];
int main(void) {
    cilk_for (int i = 0; i < 3 << 20; i++)
        a[i] = b[i] = i;
    for (int i = 0; i < 3 << 20; i++)
        a[i] += 3 * b[i];
}
END
    run "$HEDDLE" profile --once --cores 16 triad.c
    expect_match out 'on 16 cores .* probably less: memory holds back triad.c:[46]$'
    expect_match out '^triad.c:6: note: parallelize the loop in main: probably less than [0-9.]+ times'
    expect_match out '^triad.c:6: note: the loop in main is probably bound by memory$'
    expect_match out 'triad.c:6 +loop in main .*×\?$'
}

test_advice_keeps_to_the_paths_that_are_asked_about() {
    local name
    for name in mine theirs; do
        cat >"$name.c" <<END
double ${name}_cells[9999];
void $name(void) {
    for (int i = 0; i < 9999; i++)
        ${name}_cells[i] = 1.0 / i;
}
END
    done
    echo 'void mine(void), theirs(void); int main(void) { mine(); theirs(); }' >main.c
    run "$HEDDLE" profile --json --cores 4 main.c mine.c theirs.c --except theirs.c --except main.c
    expect_json '[.advice[].file] | unique == ["mine.c"]'
    run "$HEDDLE" profile --json --cores 4 main.c mine.c theirs.c --only theirs.c
    expect_json '[.advice[].file] | unique == ["theirs.c"]'
}
