// Lists primes, in C++. Every iteration appends to one vector, which may even move its elements
// while another iteration is writing them.
#include "check.h"

#include <cilk/cilk.h>

static std::vector<int> primes_below(int limit) {
    std::vector<int> primes;
    cilk_for (int n = 2; n < limit; n++)
        if (is_prime(n))
            primes.push_back(n); // race on primes
    return primes;
}
