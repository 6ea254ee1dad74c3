# shellcheck shell=bash
# Each edit that a finding offers removes the race, and none is offered where it could do harm.
# shellcheck source=tests/project/common.bash
source "$HERE/common.bash"

# Leaves the edits of the first finding in the file `edits`.
find_edits() {
    put a.c '#include <cilk/cilk.h>' '#include <pthread.h>' "$@"
    mkfifo caller
    expect_status 1 "$HEDDLE" race --events a.c <>caller
    rm caller
    jq 'select(.event == "done").trials[0].result.findings[0].edits' out >edits
}

# apply KIND TITLE
apply() {
    jq -Rsj --slurpfile edits edits --arg kind "$1" --arg title "$2" '
        ($edits[0][] | select(.kind == $kind and (.title | test($title)))) as $edit | split("\n") |
        .[$edit.line - 1] |= .[:$edit.at] + $edit.text + .[$edit.at:] | join("\n")' a.c >b.c
    run "$HEDDLE" race b.c
}

test_sync_and_suppression() {
    find_edits 'int x; void f(void) { x = 1; }' 'int main(void) {' '    cilk_spawn f();' '    return x > 1;' '}'
    apply fix cilk_sync
    expect_match b.c '^    cilk_sync;$'
    apply suppress comment
    expect_match out 'suppressed +1'
}

test_no_sync_under_a_bare_if() {
    find_edits 'int x; void f(void) { x = 1; }' 'int main(int n, char **v) {' 'cilk_spawn f();' 'if (n)' 'return x > 1;' '}'
    expect_equal '["suppress"]' "$(jq -c 'map(.kind)' edits)"
}

test_atomic_variable() {
    find_edits '/* é */ static long n;' 'static long sum;' 'int main(void) {' 'cilk_for (int i = 0; i < 9; i++)' 'sum += i;' '}'
    apply fix _Atomic
    expect_match b.c '^static _Atomic long sum;$'
    find_edits 'long sum;' 'int main(void) {' 'cilk_for (int i = 0; i < 9; i++)' 'sum = sum + i;' '}'
    expect_equal '["suppress"]' "$(jq -c 'map(.kind)' edits)"
}

test_openmp_clauses() {
    find_edits 'int main(void) { int s = 0;' "#pragma omp parallel \\" ' for /* é */ schedule(static) // all' \
        'for (int i = 0; i < 9; i++)' 's += i;' 'return s != 36; }'
    apply fix 'reduction\(\+:s\)'
    find_edits 'int a[9]; int main(void) { int t;' '#pragma omp parallel for' 'for (int i = 0; i < 9; i++) {' \
        't = i;' 'a[i] = t; } }'
    apply fix 'private\(t\)'
}

test_openmp_directives() {
    find_edits 'int h[2]; int main(void) {' '#pragma omp parallel for' 'for (int i = 0; i < 9; i++)' 'h[i % 2]++;' '}'
    apply fix atomic
    find_edits 'int x, y; int main(void) {' '#pragma omp parallel' '#pragma omp single' '{' '#pragma omp task' \
        'x = 1;' 'y = x;' '} }'
    apply fix taskwait
}
