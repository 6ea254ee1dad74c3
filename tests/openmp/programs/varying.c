// Floating-point reductions and atomics round differently from run to run; others are exact.
#include <math.h>

typedef double real;

int list[100], length, last, hits;
double energy, bins[4];

int main(int argc, char **argv) {
    real sum = 0, peak = 0, lanes = 0, table[2][2] = {{0}}, *part = bins, sized[argc];
    float product = 1;
    long count = 0;
    sized[0] = 0;
#pragma omp parallel for default(none) reduction(+ : count, sum) reduction(* : product) // varies sum: reduction; varies product: reduction
    for (int i = 0; i < 100; i++)
        count++, sum += i / 3., product *= 1.01f;
#pragma omp parallel for reduction(+ : table, part[0:4], sized) // varies table: reduction; varies part: reduction; varies sized: reduction
    for (int i = 0; i < 100; i++)
        table[i % 2][0] += .1, part[i % 4] += .1, sized[0] += .1;
#pragma omp parallel for reduction(max : peak)
    for (int i = 0; i < 100; i++)
        peak = fmax(peak, i);
#pragma omp simd reduction(+ : lanes)
    for (int i = 0; i < 100; i++)
        lanes += i / 3.;
#pragma omp parallel for
    for (int i = 0; i < 100; i++) {
#pragma omp atomic
        energy += i / 3.; // varies energy: atomic
#pragma omp atomic
        hits++;
#pragma omp critical
        list[length++] = i; // varies length: append
    }
#pragma omp parallel for ordered schedule(dynamic)
    for (int i = 0; i < 100; i++)
#pragma omp ordered
#pragma omp critical
        last = i;
}
