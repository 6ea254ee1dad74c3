// Sections in statements: shapes, operators, scalars and masks.
#include "check.h"

#include <tgmath.h>

enum { N = 37 };
int a[N], b[N], up[N], calls;
struct point { int x; unsigned bits : 3; int row[4]; } points[N];

static int next(void) { return ++calls; }
static int twice(int x) { return 2 * x; }
static void add_to(int *to, int x) { *to += x; }
static int sum_of(struct point p) { return p.x + p.row[0]; }

static void shapes(int n) {
    up[:] = __sec_implicit_index(0);        EACH(N, up[i] == i);
    a[:] = 7;                               EACH(N, a[i] == 7);
    a[2:n] = up[5:n];                       EACH(N, a[i] == (i < 2 || i >= n + 2 ? 7 : i + 3));
    a[0:n:3] = up[N - 1:n:-2];              EACH(n, a[3 * i] == N - 1 - 2 * i);
    a[:] = up[N - 1:N:-1];                  EACH(N, a[i] == N - 1 - i);
    a[0:n - n] = -1, a[0:-n] = -1;          EXPECT(a[0] == N - 1);
    b[:] = a[a[:]];                         EACH(N, b[i] == i);
    b[a[:]] = up[:] * 2;                    EACH(N, b[N - 1 - i] == 2 * i);
    b[:] = 0; b[up[:] % 2]++;               EXPECT(b[0] == 19 && b[1] == 18);
    b[0:n] = up[2 * __sec_implicit_index(0)]; EACH(n, b[i] == 2 * i);
    b[n > 1 ? 1 : 2 : n ? 2 : 3] = -5;      EXPECT(b[0] == 0 && b[2] == -5 && b[3] == 6);
    (b + 1)[0u:sizeof(short)] = 9;          EXPECT(b[0] == 0 && b[2] == 9 && b[3] == 6);
    b[0:3] = (int[]){4, 5, 6}[:];           EACH(3, b[i] == 4 + i);
    points[:].x = up[:];                    EACH(N, points[i].x == i);
    points[:].bits = up[:];                 EACH(N, points[i].bits == i % 8);
    points[:].row[:] = 3;                   EACH(N, points[i].row[3] == 3);
    points[1:2] = points[9];                EXPECT(points[1].x == 9 && points[2].x == 9);
    a[:] = points[7].bits;                  EACH(N, a[i] == 7);
    EXPECT(sizeof a[:] == sizeof(int));
}

static void dimensions(int rows, int columns) {
    int grid[rows][columns], cube[2][3][4], *starts[2] = {a, b};
    grid[:][:] = 10 * __sec_implicit_index(0) + __sec_implicit_index(1);
    EACH(rows * columns, grid[i / columns][i % columns] == 10 * (i / columns) + i % columns);
    a[0:rows] = grid[:][2];                 EACH(rows, a[i] == 10 * i + 2);
    a[0:columns] = grid[1][:];              EACH(columns, a[i] == 10 + i);
    cube[:][:][:] = 1;
    cube[:][1][:] += grid[1:2][0:4];        EXPECT(cube[1][1][3] == 24 && cube[1][2][3] == 1);
    starts[:][0:3] = grid[up[1:2]][up[2:3]]; EXPECT(a[0] == 12 && b[2] == 24);
}

static void bounded(int n, int x[n], const int y[static 3]) {
    n = 0;
    x[:] = y[:] + n;
}

static void operators(void) {
    double roots[N];
    int *places[N];
    a[:] = b[:] = up[:] + 1;                EACH(N, a[i] == i + 1 && b[i] == i + 1);
    a[:] *= -b[:]; a[:]++; --b[:];          EACH(N, a[i] == 1 - (i + 1) * (i + 1) && b[i] == i);
    a[:] = up[:] & 1 ? up[:] : -1;          EACH(N, a[i] == (i & 1 ? i : -1));
    a[:] = up[:] && 100 / up[:] > 9;        EACH(N, a[i] == (i && i <= 10));
    a[:] = twice(up[:]);                    EACH(N, a[i] == 2 * i);
    add_to(&a[:], 1);                       EACH(N, a[i] == 2 * i + 1);
    places[:] = &b[:]; *places[:] = 4;      EACH(N, b[i] == 4);
    roots[:] = fabs((double)-up[:]);        EACH(N, roots[i] == i);
    a[:] = sum_of((struct point){.x = up[:], .row = {twice(2)}}); EACH(N, a[i] == i + 4);
    a[:] = _Generic(roots[:], double: up[:], default: 0); EACH(N, a[i] == i);
    a[3] = -1; bounded(3, a, up + 5);       EXPECT(a[2] == 7 && a[3] == -1);
}

static void scalars(const int *none) {
    int k = 0;
    calls = 0; a[:] = next() + up[:];       EACH(N, a[i] == 1 + i && calls == 1);
    a[k++:next():next() - 2] = 0;           EXPECT(k == 1 && calls == 3);
    a[:] = up[:] + 2; a[:] /= a[0];         EACH(N, a[i] == (i + 2) / 2);
    a[:] = (next(), up[:]);                 EXPECT(calls == 4 && a[5] == 5);
    a[:] = none ? up[:] + *none : 3;        EACH(N, a[i] == 3);
    a[:] = none && none[1:*none] > 0;       EACH(N, a[i] == 0);
    a[:] = !none || up[:] > next();         EACH(N, a[i] == 1 && calls == 4);
}

static void masks(int flag, const int *none) {
    if (up[:] % 2)
        a[:] = 1;
    else
        a[:] = up[:];
    EACH(N, a[i] == (i % 2 ? 1 : i));
    calls = 0;
    if (!flag) {
        calls = 100;
    } else if (up[:] < 10) {
        a[:] = next(), b[:] = a[:] + 1;
        if (up[:] < 5) b[:] = 0;
    } else if (none) {
        a[:] = *none;
    } else if (up[:] < 20)
        a[:] = b[:] = -1;
    else {
        a[:] = -2;
        b[:] = __sec_implicit_index(0);
    }
    EACH(N, a[i] == (i < 10 ? 1 : i < 20 ? -1 : -2) && calls == 1);
    EACH(N, b[i] == (i < 5 ? 0 : i < 10 ? 2 : i < 20 ? -1 : i));
    if (flag) if (up[:] > N) a[:] = 0; else a[:] = 8; else a[:] = 9;
    EACH(N, a[i] == 8);
}

static void lines(void) {
    a[0:
      2] =
        __builtin_LINE() - __LINE__ +
        up[0:2] * __builtin_LINE();         EXPECT(a[1] == __LINE__ && __builtin_LINE() == __LINE__);
}

int main(void) {
    shapes(10);
    dimensions(4, 5);
    operators();
    scalars(NULL);
    masks(1, NULL);
    lines();
    return 0;
}
