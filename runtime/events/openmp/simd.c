// The marks on simd loops. The loop runs as it is written, in runs of `safelen` parallel lanes: a
// dependence at any shorter distance then falls within a run somewhere.
#include "events/openmp/pieces.h"
#include "events/openmp/storage.h"

typedef struct Shared {
    struct Shared *next; // those from `shared_end` on are kept for use again
    uintptr_t start, size;
} Shared;

typedef struct Simd {
    struct Simd *outer, *inner; // the second is kept for use again
    const Site *site;
    uintptr_t frame_top;
    uint64_t length, lanes, left; // `left` is of the current run
    Shared *shared, **shared_end;
} Simd;

static __thread Simd *outermost, *innermost;

void __heddle_omp_simd(const Site *site, unsigned long safelen, void *frame_top) {
    pieces_take_site();
    Simd **link = innermost ? &innermost->inner : &outermost;
    if (!*link)
        *link = storage_take(sizeof **link);
    Simd *simd = *link;
    simd->outer = innermost;
    simd->site = site;
    simd->frame_top = (uintptr_t)frame_top;
    simd->length = safelen ? safelen : UINT64_MAX;
    simd->lanes = simd->left = 0;
    simd->shared_end = &simd->shared;
    innermost = simd;
}

void __heddle_omp_simd_share(const volatile void *variable, unsigned long size) {
    Simd *simd = innermost;
    if (!*simd->shared_end)
        *simd->shared_end = storage_take(sizeof(Shared));
    Shared *shared = *simd->shared_end;
    shared->start = (uintptr_t)variable;
    shared->size = size;
    simd->shared_end = &shared->next;
}

void __heddle_omp_lane(void) {
    Simd *simd = innermost;
    if (simd->left == 0) {
        if (simd->lanes)
            on_iterations_end();
        on_iterations_begin(simd->site, 0);
        simd->left = simd->length;
    }
    simd->left--;
    on_iteration(simd->lanes++);
}

void __heddle_omp_simd_end(void) {
    if (innermost->lanes)
        on_iterations_end();
    innermost = innermost->outer;
}

bool openmp_lane_owns(const Site *site, uintptr_t address) {
    const Simd *simd = innermost;
    while (simd && simd->site != site)
        simd = simd->outer;
    if (!simd || address >= simd->frame_top || address < (uintptr_t)__builtin_dwarf_cfa())
        return false;
    for (const Shared *shared = simd->shared; shared != *simd->shared_end; shared = shared->next)
        if (address - shared->start < shared->size)
            return false;
    return true;
}
