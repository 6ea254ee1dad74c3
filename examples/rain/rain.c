// Rain on a field: each drop is blown about as it falls, and then the water soaks into the soil.
#include <stdio.h>
#include <stdlib.h>

#define WIDTH 256
#define DEPTH 64
#define HEIGHT 400

static int puddle[WIDTH];
static double soil[WIDTH][DEPTH];

// Where a drop lands. Its number seeds its gusts, so every run gives the same answer.
static int fall(unsigned drop) {
    unsigned gust = drop * 2654435761u, x = WIDTH / 2;
    for (int height = HEIGHT; height > 0; height--) {
        gust = gust * 1664525 + 1013904223;
        x += gust >> 31 ? 1 : -1;
    }
    return x % WIDTH;
}

static void rain(int drops) {
    for (int drop = 0; drop < drops; drop++) {
        puddle[fall(drop)]++;
    }
}

static void soak(int minutes) {
    for (int t = 0; t < minutes; t++)
        for (int x = 0; x < WIDTH; x++)
            for (int y = 1; y < DEPTH; y++)
                soil[x][y] += 0.05 * (soil[x][y - 1] - soil[x][y]);
}

int main(int argc, char **argv) {
    int minutes = argc > 1 ? atoi(argv[1]) : 60;
    rain(500 * minutes);
    for (int x = 0; x < WIDTH; x++)
        soil[x][0] = puddle[x];
    soak(minutes);

    double moisture = 0;
    for (int x = 0; x < WIDTH; x++)
        for (int y = 1; y < DEPTH; y++)
            moisture += soil[x][y];
    printf("moisture: %.0f\n", moisture);
}
