// Molecules in a box, which attract each other from afar and repel from close by.
#pragma once

typedef struct {
    int count;
    double *x, *y, *z;
    double *vx, *vy, *vz;
    double *fx, *fy, *fz;
} Box;

// So that two molecules in one place exert no force without bound.
#define SOFTENING 0.25

void find_forces(Box *box);
double potential_energy(const Box *box);
void advance(Box *box, double step);
double kinetic_energy(const Box *box);
