// Cilk Plus's vector notation, as the compiler driver sees it: preprocessed C or C++ with sections,
// `#pragma simd` and vector functions in, the same with loops and OpenMP's simd pragmas out.
// It runs before the other passes, and leaves Cilk's keywords to them.
#pragma once

#include "front/front.h"

typedef struct {
    Dialect dialect;
    bool is_cxx; // only the statements that have the notation are read
    bool for_clang;
    bool has_openmp;    // the user's own OpenMP pragmas are in force
    bool asks_for_simd; // a section's loop gets `omp simd`
    bool makes_clones;  // a vector function gets `omp declare simd`
} VectorOptions;

// In each of these, `text` ends in a NUL at `length`.

// A quick look for any of the notation.
bool vectors_scan(const char *text, size_t length);

// Returns false after an error. `lowered` stays empty if there was nothing to change, and else must
// be compiled with -fopenmp-simd. Macros in `#pragma simd` must have been expanded.
bool vectors_lower(const char *text, size_t length, const VectorOptions *options, Text *lowered,
                   Diagnostics *diagnostics);
