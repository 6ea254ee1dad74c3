// What each pair of molecules does to each other.
#include "water.h"

void find_forces(Box *box) {
    const double *x = box->x, *y = box->y, *z = box->z;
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

double potential_energy(const Box *box) {
    const double *x = box->x, *y = box->y, *z = box->z;
    double energy = 0;
    for (int i = 0; i < box->count; i++) {
        for (int j = 0; j < i; j++) {
            double dx = x[i] - x[j], dy = y[i] - y[j], dz = z[i] - z[j];
            double near = 1 / (dx * dx + dy * dy + dz * dz + SOFTENING);
            double cube = near * near * near;
            energy += 4 * cube * (cube - 1);
        }
    }
    return energy;
}
