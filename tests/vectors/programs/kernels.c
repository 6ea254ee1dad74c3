// The host must vectorise the loop of each marked line.
void update(int n, float *y, const float *x, float a) {
    y[0:n] += a * x[0:n]; // vectorised
}

float dot(int n, const float *x, const float *y) {
    return __sec_reduce_add(x[0:n] * y[0:n]); // vectorised
}

void choose(int n, int *y, const int *x) {
    if (x[0:n] > 0) y[0:n] = x[0:n]; else y[0:n] = 1; // vectorised
}

void rows(int n, int (*grid)[n]) {
    _Cilk_for (int r = 1; r < n; r++)
        grid[r][:] += grid[0][:]; // vectorised
}

float total(int n, const float *x) {
    float sum = 0;
    _Pragma("simd reduction(+:sum)") for (int i = 0; i < n; i++) sum += x[i]; // vectorised
    return sum;
}

__attribute__((vector(nomask))) float cube(float x) { return x * x * x; }
