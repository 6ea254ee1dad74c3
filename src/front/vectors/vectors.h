// Cilk Plus's vector notation, as the compiler driver sees it: preprocessed C with sections,
// `#pragma simd` and vector functions in, preprocessed C with loops and OpenMP's simd pragmas out.
// It runs before the other passes, and leaves Cilk's keywords to them.
#pragma once

#include "front/front.h"

// What a quick scan of preprocessed C or C++ finds.
typedef struct {
    bool sections; // or a __sec_ function: no host can compile these
    bool hints;    // the pragma, the attribute or __assume_aligned
} VectorUse;

typedef struct {
    Dialect dialect;
    bool for_clang;
    bool has_openmp;    // the user's own OpenMP pragmas are in force
    bool asks_for_simd; // a section's loop gets `omp simd`
    bool makes_clones;  // a vector function gets `omp declare simd`
} VectorOptions;

// In each of these, `text` ends in a NUL at `length`.

VectorUse vectors_scan(const char *text, size_t length);

// Returns false after an error. `lowered` stays empty if there was nothing to change, and else must
// be compiled with -fopenmp-simd. Macros in `#pragma simd` must have been expanded.
bool vectors_lower(const char *text, size_t length, const VectorOptions *options, Text *lowered,
                   Diagnostics *diagnostics);

// For C++: adds an error at the first section.
void vectors_refuse(const char *text, size_t length, Diagnostics *diagnostics);
