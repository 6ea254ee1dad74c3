void f(int *a) {
    a[0:4] = [] { return 1; }(); // error: expected an expression
}
