// What each molecule does by itself.
#include "water.h"

void advance(Box *box, double step) {
    for (int i = 0; i < box->count; i++) {
        box->x[i] += step * (box->vx[i] += step * box->fx[i]);
        box->y[i] += step * (box->vy[i] += step * box->fy[i]);
        box->z[i] += step * (box->vz[i] += step * box->fz[i]);
    }
}

double kinetic_energy(const Box *box) {
    double energy = 0;
    for (int i = 0; i < box->count; i++)
        energy += box->vx[i] * box->vx[i] + box->vy[i] * box->vy[i] + box->vz[i] * box->vz[i];
    return energy / 2;
}
