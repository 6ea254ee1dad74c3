int a[4], b[5];

void f(int *const p) {
    a[:] = b[:];  // error: must have the same length
    p[:] = 0;     // error: needs an array of known length
}
