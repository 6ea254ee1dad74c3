// Each rank has the same race, and only the second reaches the last loop.
#include <mpi.h>
#include <stdio.h>

int main(int count, char **arguments) {
    int level, rank;
    long sum = 0, all = 0, rest[8] = {0};
    MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#ifdef MENDED
#pragma omp parallel for reduction(+ : sum)
#else
#pragma omp parallel for
#endif
    for (int i = 0; i < 100; i++)
        sum += i + rank;
    MPI_Allreduce(&sum, &all, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 1) {
#pragma omp parallel for
        for (int i = 0; i < 8; i++)
            rest[i] = all;
        printf("%ld\n", rest[7]);
    }
    return MPI_Finalize();
}
