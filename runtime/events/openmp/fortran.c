// The mark that Fortran needs beyond those of heddle/openmp.h.
#include "events/openmp/entry.h"
#include "events/openmp/model.h"

// As __heddle_omp_simd, for a caller that cannot ask where its frame ends. A build for races keeps
// frame pointers. On x86-64 a function's variables lie below its own, and on AArch64 above.
ENTRY(void, __heddle_omp_simd_in_caller, const Site *site, unsigned long safelen) {
    void **frame = *(void ***)__builtin_frame_address(0);
#if defined(__aarch64__)
    frame = *frame;
#endif
    __heddle_omp_simd(site, safelen, frame);
}
