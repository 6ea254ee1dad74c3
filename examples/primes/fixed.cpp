// Lists primes in a reducer. Each strand appends to a vector of its own, and those are joined in
// serial order, so the list is sorted. A lock would stop the race, but lose that order.
#include "check.h"

#include <cilk/cilk.h>
#include <cilk/reducer_vector.h>

static std::vector<int> primes_below(int limit) {
    cilk::reducer<cilk::op_vector<int>> primes;
    cilk_for (int n = 2; n < limit; n++)
        if (is_prime(n))
            primes->push_back(n);
    return primes.get_value();
}
