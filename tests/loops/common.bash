# shellcheck shell=bash
# What the tests of `heddle loops` share.

# program FILE: a main that prints a digest of a and b, after the kernel(n) on standard input.
program() {
    {
        echo '#include <stdio.h>'
        echo 'static long a[64][64], b[64][64];'
        echo 'static void kernel(int n) {'
        cat
        echo '}'
        echo 'int main(void) {'
        echo '    long *p = &a[0][0], *end = p + 64 * 64;'
        echo '    while (p < end) *p = (end - p) % 17, p++;'
        echo '    kernel(0), kernel(1), kernel(13);'
        echo '    unsigned long digest = 0;'
        echo '    int k = 0;'
        echo '    while (k < 64 * 64) digest = digest * 31 + a[k / 64][k % 64] + 7 * b[k / 64][k % 64], k++;'
        printf '%s\n' '    return printf("%lu\n", digest) < 0;'
        echo '}'
    } >"$1"
}

# The nest is at line 4, and neither of its loops is parallel.
wave() {
    program "${1:-old.c}" <<'END'
    for (int i = 1; i < n; i++)
        for (int j = 1; j < n; j++)
            a[i][j] = (a[i - 1][j] + a[i][j - 1]) % 1000;
END
}

# expect_same_output OLD NEW
expect_same_output() {
    run gcc -w -O1 "$1" -o old
    ./old >expected
    run_quietly gcc -O1 -fopenmp -Wall -Wextra -Wno-unknown-pragmas "$2" -o new
    run env OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive ./new
    expect_same_file expected out
}
