// In C++ too, iterations that one thread runs are compared, wherever the construct stands.
#include <omp.h>
#include <vector>
int shifted[65], near[64], ranged[64], tasked, partial[256], left;
double energy;

namespace sim {
template <class Index> struct Grid {
    void smooth(Index n) {
#pragma omp parallel default(none) shared(near, n)
#pragma omp for
        for (Index i = 0; i < n; ++i)
            if (i < 2)
                near[0] = 1; // race near[i]: write
    }
    void unused() {
#pragma omp parallel for // not run
        for (int i = 0; i < 4; i++)
            near[i] = 0;
    }
    void operator()(std::vector<int> &values) const {
#pragma omp parallel for
        for (int &value : values)
            ranged[value == 1 ? 0 : value]++; // race ranged[i]: read write
    }
};
} // namespace sim

static void own_storage_is_no_race() {
    std::vector<int> own(4);
    long sum = 0;
#pragma omp parallel for firstprivate(own) reduction(+ : sum)
    for (int i = 0; i < 64; i++) {
        sum += own[0] = i;
        partial[omp_get_thread_num()]++;
        shifted[i + 1] = shifted[i]; // race shifted[i]: read write
    }
#pragma omp parallel
    {
        std::vector<int> scratch;
#pragma omp for collapse(2)
        for (auto at = own.begin(); at < own.end(); ++at)
            for (int j = 0; j < 8; j++)
                scratch.push_back(*at + j);
    }
}

int main() {
    std::vector<int> values;
    for (int i = 0; i < 64; i++)
        values.push_back(i);
    sim::Grid<long>().smooth(64);
    sim::Grid<unsigned>()(values);
    own_storage_is_no_race();
    int total = 0;
#pragma omp parallel for
    for (int i = 0; i < 8; i++)
        total += i; // race total: read write
    [&] {
#pragma omp parallel sections
        {
            left = energy; // race left: write; race energy: read
#pragma omp section
            left = 2; // race left: write
#pragma omp section
#pragma omp atomic
            energy += 0.5; // race energy: write
        }
    }();
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 4; i++) {
#pragma omp task firstprivate(values)
        {
            values[0] = i;
            tasked = i; // race tasked: write
        }
    }
}
