// Any thread may take a section, so the first is parallel with what thread 0 did before it.
#include <omp.h>

int masked, numbered, waited, seen[3], last;

int main(void) {
#pragma omp parallel
    {
#pragma omp master
        masked = 1; // race masked: write
        if (omp_get_thread_num() == 0)
            numbered = 1; // race numbered: write
#pragma omp sections
        {
#pragma omp section
            seen[0] = masked + numbered; // race masked: read; race numbered: read
#pragma omp section
            seen[1] = 1;
        }
#pragma omp master
        waited = 1;
#pragma omp barrier
#pragma omp sections lastprivate(last)
        {
#pragma omp section
            last = seen[2] = waited;
#pragma omp section
            last = 2;
        }
    }
    return !(last == 2 && seen[1] && seen[2]);
}
