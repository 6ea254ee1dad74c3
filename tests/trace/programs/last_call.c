// A region that ends with a call, and uses nothing of its runtime but what the tracer stands in
// front of.
#include <unistd.h>

static _Atomic unsigned arrivals;

int main(void) {
#pragma omp parallel num_threads(2)
    {
        usleep(100000 * arrivals++);
#pragma omp barrier
    }
    return 0;
}
