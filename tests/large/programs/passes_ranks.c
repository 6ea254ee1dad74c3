// The second rank is far behind the first, and only its second pass has a race.
#include <mpi.h>
#include <poll.h>

int main(int count, char **arguments) {
    int level, rank;
    long sum = 0;
    MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int pass = 1;; pass++) {
        if (pass == 3)
            MPI_Barrier(MPI_COMM_WORLD);
        if (rank == 1 && pass == 2) {
            poll(NULL, 0, 1300);
#pragma omp parallel for
            for (int i = 0; i < 100; i++)
                sum += i;
        }
    }
}
