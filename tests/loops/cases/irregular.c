// `continue`, and inner loops whose course depends on data.
#include <stdio.h>

static int steps[9][9], force[9], sums[4], first[9];
static const int starts[] = {0, 2, 2, 5, 6}, values[] = {3, 1, 4, 1, 5, 9};

static void bodies(int n) {
    // script 9: interchange([0], 1, 2);
    for (int i = 0; i < n; i++) // parallel
        for (int j = 0; j < n; j++) {
            force[i]++;
            if (i == j)
                continue;
            force[i] += 100 / (j - i);
        }
}

static void escapes(int n) {
    // script 20: interchange([0], 1, 2); unroll([0,0], 2);
    for (int y = 0; y < n; y++) // parallel
        for (int x = 0; x < n; x++) { // parallel
            int value = y * n + x + 1, count = 0, k;
            while (value != 1)
                value = value % 2 ? 3 * value + 1 : value / 2, count++;
            for (k = 0; k < 6; k++)
                if (values[k] > x)
                    break;
            steps[y][x] = count + 1000 * k;
        }
}

static void rows(void) {
    // script 34: reverse([0], 1);
    for (int i = 0; i < 4; i++) // parallel
        for (int k = starts[i]; k < starts[i + 1]; k++) {
            if (values[k] == 1)
                continue;
            sums[i] += values[k];
        }
}

static void carried(void) {
    int last = 0;
    for (int i = 0; i < 9; i++) { // serial: 'last'
        while (last < values[i % 6])
            last++;
        first[i] += last;
    }
    for (int i = 0; i < 9; i++)
        for (int j = 0; j < force[i] % 9; j++) // refused: 'force\[i\]' is not affine
            steps[i][j]++; // refused: which elements 'steps\[i\]\[j\]' writes is not known
}

int main(void) {
    bodies(0), bodies(1), bodies(9), escapes(9), rows(), carried();
    for (int i = 0; i < 9; i++)
        printf("%d %d %d %d\n", force[i], steps[i][8 - i], sums[i % 4], first[i]); // refused: call
    return 0;
}
