// Fields, variable-length arrays, and conditions.
#include <stdio.h>

struct body { double position[2], speed; };
struct world { int count; struct body *bodies; };

static void move(struct world *world) {
    // script 9: split([0,0], 1); interchange([0], 1, 2);
    for (int i = 0; i < world->count; i++) { // parallel
        for (int d = 0; d < 2; d++) // parallel
            world->bodies[i].position[d] += world->bodies[i].speed * (d + 1);
        world->bodies[i].speed /= 2;
    }
}

static int triangle(int n) {
    int table[n][n];
    // script 20: tile([0], 1, 1, 3); tile([0], 3, 2, 2); skew([0], 1, 2, -1);
    // has: schedule\(dynamic\)
    for (int i = 0; i < n; i++) // serial: reads
        for (int j = 0; j < n; j++) // serial: reads
            if (i == 0 || j == 0)
                table[i][j] = 1;
            else
                table[i][j] = table[i - 1][j] + table[i][j - 1];
    return table[n - 1][n - 1];
}

int main(void) {
    struct body bodies[3] = {{{0, 1}, 2}, {{3, 4}, 5}, {{6, 7}, 8}};
    move(&(struct world){3, bodies});
    printf("%g %g %d %d\n", bodies[1].position[1], bodies[2].speed, triangle(1), triangle(11));
    return 0;
}
