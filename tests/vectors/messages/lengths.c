#define N 8
int a[N], b[N + 1], grid[4][N];

void lengths(int n) {
    a[:] = b[:];                          // error: length 9, and the one .* has length 8
    a[0:4] = b[0:2 * 3] + a[0:n];         // error: length 6, and the one .* has length 4
    grid[:][:] = grid[:][0:4];            // error: length 4, and the one .* has length 8
    n = __sec_reduce_add(a[:] * b[0:7]);  // error: length 7
    if (a[:]) b[:] = 0;                   // error: length 9
    a[0:n] = b[0:4] + b[0:5];             // error: length 5, and the one .* has length 4
    a[:] = __sec_implicit_index(1);       // error: there is no dimension 1
    a[1:n] = a[0:n];                      // warning: partly overlaps
    a[0:4] = a[4:4];
}
