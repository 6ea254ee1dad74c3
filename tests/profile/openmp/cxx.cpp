// In C++ too, a loop's iterations are parallel whatever its schedule.
// program: work=46u span=5u
extern "C" {
#include "../burn.h"
}

template <class Index> static void spread(Index n) {
#pragma omp parallel for
    for (Index i = 0; i < n; i++)
        burn(1); // call: count=20 count_on_span=1
}

int main() {
    spread(20u);
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < 20; i++)
        burn(1); // call: count=20 count_on_span=1
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 2; i++)
#pragma omp task
        burn(3); // call: count=2 count_on_span=1
}
