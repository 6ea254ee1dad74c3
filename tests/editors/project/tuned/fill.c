extern double grid[64][64];

void fill(void) {
    for (int j = 0; j < 64; j++)
        for (int i = 0; i < 64; i++)
            grid[j][i] = i + j;
}
