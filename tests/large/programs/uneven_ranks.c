// The second rank has three times the work, and the first waits for it. Each has a serial loop in
// common, and one of its own.
#include <mpi.h>
#include <stdlib.h>

static __attribute__((noinline)) void burn(long thousands) {
    for (long i = 0; i < 250 * thousands; i++)
        __asm__ volatile("nop");
}

static double cells[100000];

int main(int count, char **arguments) {
    int level, rank;
    MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#pragma omp parallel for
    for (int i = 0; i < 64; i++)
        burn(rank ? 300 : 100);
    for (int i = 0; i < 100000; i++) // in both
        cells[i] = rank / (i + 1.0);
    if (rank == 0)
        for (int i = 0; i < 50000; i++) // in the first
            cells[i] /= i + 2.0;
    if (rank == 1 && count > 1)
        *(volatile int *)(size_t)atoi(arguments[1]) = 0; // crashes
    MPI_Allreduce(MPI_IN_PLACE, cells, 100000, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return MPI_Finalize();
}
