// What newer gccs make of a construct, written as its call so that every host can build it.
void GOMP_taskwait_depend_nowait(void **depend);

int relayed, unrelated, first, second;

int main(void) {
#pragma omp parallel
#pragma omp single
    {
#pragma omp task depend(out : first)
        {
            relayed = 1;
            unrelated = 1; // race unrelated: write
        }
        // taskwait depend(out: second) depend(in: first) nowait
        GOMP_taskwait_depend_nowait((void *[]){(void *)2, (void *)1, &second, &first});
        unrelated = 2; // race unrelated: write
#pragma omp task depend(in : second)
        relayed = 2;
    }
}
