// Temporaries, reductions and accumulators.
#include <math.h>
#include <stdio.h>

#define N 12
static double a[N][N], x[N], y[N];

static void accumulate(void) {
    double w;
    // script 14: fold([0,0]); split([0,1], 1); split([0,0], 1); interchange([1], 1, 2);
    // script 14: expand([0,0]); split([0,1], 1); split([0,0], 1); interchange([1], 1, 2);
    // has: y\[i\] -= a\[j\]\[i\] \* x\[j\];
    // has: w_all\[i\] -=
    for (int i = 0; i < N; i++) { // parallel
        w = y[i];
        for (int j = 0; j < N; j++) // serial: 'w'
            w -= a[j][i] * x[j];
        y[i] = w / 2;
    }
}

static void locals(void) {
    // script 25: interchange([0], 1, 2);
    // has: double t = sqrt
    for (int i = 0; i < N; i++) // parallel
        for (int j = 0; j < N; j++) { // parallel
            // The comment stays.
            const double t = sqrt(i + 2.0 * j), u = t * t;
            double pair[2];
            pair[0] = t, pair[1] = u;
            if (a[i][j] < t)
                a[i][j] = pair[0] - pair[1];
        }
}

static void reduce(void) {
    int count = 0;
    double sum = 0, last = 0;
    // script 41: reverse([0,0], 1); reverse([0], 1);
    // has: reduction\(\+ : count\)
    for (int i = 0; i < N; i++) // parallel
        count += a[i][i] < -3;
    for (int i = 0; i < N; i++) // serial: 'sum' at i = 1 reads what 'sum' wrote at i = 0
        sum += y[i];
    for (int i = 0; i < N; i++) { // serial: 'last' .*overwrites
        last = a[i][1];
        x[i] = last + 1;
    }
    printf("%d %a %a\n", count, sum, last);
}

static void bracketed(void) {
    for (int i = 0; i < N; i++) {
        double(twice) = 2 * y[i]; // refused: the declaration
        x[i] = twice;
    }
}

int main(void) {
    locals(), bracketed(), reduce(), accumulate(), reduce();
    return 0;
}
