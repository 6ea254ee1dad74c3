static double a[40][40], b[40][40], x[40], y[40];

void pair(int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            a[i][j] += i;
            b[i][j] += j;
        }
}

void accumulate(void) {
    double w;
    for (int i = 0; i < 40; i++) {
        w = y[i];
        for (int j = 0; j < 40; j++)
            w -= a[j][i] * x[j];
        y[i] = w / 2;
    }
}
