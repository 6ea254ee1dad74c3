// Checks a list of primes by its order, its length and its sum.
#pragma once

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

static std::vector<int> primes_below(int limit);

static bool is_prime(int n) {
    for (int divisor = 2; divisor <= n / divisor; divisor++)
        if (n % divisor == 0)
            return false;
    return true;
}

int main() {
    std::vector<int> primes = primes_below(100000);
    bool right = std::is_sorted(primes.begin(), primes.end()) && primes.size() == 9592 &&
                 std::accumulate(primes.begin(), primes.end(), 0L) == 454396537;
    std::printf("%zu primes below 100000: %s\n", primes.size(), right ? "right" : "WRONG");
    return !right;
}
