void hints(int n) {
#pragma simd sideways                     // warning: 'sideways' is no clause
    for (int i = 0; i < n; i++) {}
#pragma simd                              // warning: no for loop follows
    while (n) {}
#pragma simd reduction(+:n)               // error: use a reducer
    _Cilk_for (int i = 0; i < 9; i++) {}
}
