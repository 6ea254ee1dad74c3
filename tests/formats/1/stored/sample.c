// Four races, of which a comment, heddle.yaml and the baseline each set one aside; and a leak.
#include <cilk/cilk.h>
#include <heddle.h>
#include <stdio.h>
#include <stdlib.h>

static long by_comment, by_entry, by_baseline, reported;
static double values[64][4096];

static void count(int i) {
    by_comment += i; // heddle: ignore race - an estimate is enough
    by_entry += i;
    by_baseline += i;
    reported += i;
}

static void fill(int row) {
    for (int i = 0; i < 4096; i++)
        values[row][i] = 1.0 / (1 + row + i);
}

int main(int argc, char **argv) {
    int rows = argc > 1 ? atoi(argv[1]) : 8;
    char *volatile lost = malloc(32);
    lost = NULL;
    heddle_region_begin("rows");
    cilk_for (int row = 0; row < rows; row++) {
        fill(row);
        count(row);
    }
    heddle_region_end("rows");
    double sum = 0;
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < 4096; i++)
            sum += values[row][i];
    printf("sum %.6f\n", sum);
    return lost != NULL;
}
