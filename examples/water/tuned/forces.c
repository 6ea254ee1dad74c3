// The one function that the variant `parallel` rewrites. It takes the others from ../forces.c.
#include "../water.h"

void find_forces(Box *box) {
    const double *x = box->x, *y = box->y, *z = box->z;
#pragma omp parallel for
    for (int i = 0; i < box->count; i++) {
        double fx = 0, fy = 0, fz = 0;
        for (int j = 0; j < box->count; j++) {
            double dx = x[i] - x[j], dy = y[i] - y[j], dz = z[i] - z[j];
            double near = 1 / (dx * dx + dy * dy + dz * dz + SOFTENING);
            double cube = near * near * near, push = 24 * near * cube * (2 * cube - 1);
            fx += push * dx;
            fy += push * dy;
            fz += push * dz;
        }
        box->fx[i] = fx;
        box->fy[i] = fy;
        box->fz[i] = fz;
    }
}
