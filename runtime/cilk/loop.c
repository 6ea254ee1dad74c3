// cilk_for: halves the iterations, spawning the first half, until a piece is within the grain.

#include "cilk/loop.h"

#include "cilk/pedigree.h"
#include "cilk/settings.h"

// These keep their frame pointers, and lie together, so that a walk can tell when it has left them.
#define SPLITS_LOOP __attribute__((section("heddle_loop_code")))
extern const char __start_heddle_loop_code[] __attribute__((visibility("hidden")));
extern const char __stop_heddle_loop_code[] __attribute__((visibility("hidden")));

enum {
    PIECES_PER_WORKER = 8,
    // Beyond this a spawn no longer shows, and finer pieces balance better.
    COARSE_GRAIN = 2048,
    MOST_PIECES_PER_WORKER = 128,
    // Pieces of a coarse loop begin at multiples of this, which suits vectors and cache lines.
    ROUND_ITERATIONS = 16,
};

typedef struct {
    __heddle_loop_body *body;
    void *captures;
    unsigned long grain;
    uint64_t pedigree;
} Loop;

static void run_range(const Loop *loop, unsigned long low, unsigned long high);

SPLITS_LOOP static void spawned_range(void *self, const Loop *loop, unsigned long low,
                                      unsigned long high) {
    (void)self;
    __heddle_publish();
    run_range(loop, low, high);
    __heddle_pop();
}

static unsigned long middle_of(unsigned long low, unsigned long high) {
    unsigned long half = (high - low) / 2;
    return low + (half >= 4UL * ROUND_ITERATIONS ? half - half % ROUND_ITERATIONS : half);
}

SPLITS_LOOP __attribute__((noinline)) static void run_range(const Loop *loop, unsigned long low,
                                                            unsigned long high) {
    if (__heddle_never())
        __asm__ volatile("" ::"r"(__builtin_alloca(high)));
    void (*spawn)(void *, const Loop *, unsigned long, unsigned long) = (void *)__heddle_spawn;
    while (high - low > loop->grain) {
        unsigned long middle = middle_of(low, high);
        spawn((void *)spawned_range, loop, low, middle);
        low = middle;
    }
    loop->body(loop->captures, low, high);
    __heddle_sync(__builtin_frame_address(0));
}

static unsigned long default_grain(unsigned long count) {
    if (!settings.workers)
        settings_load();
    unsigned long share = count / (unsigned long)settings.workers;
    unsigned long grain = share / PIECES_PER_WORKER + 1;
    if (grain <= COARSE_GRAIN)
        return grain;
    grain = share / MOST_PIECES_PER_WORKER;
    return grain > COARSE_GRAIN ? grain : COARSE_GRAIN;
}

// An iteration's pedigree must not depend on the grain, which depends on the number of workers.
static void run_with_pedigrees(void *inner, unsigned long low, unsigned long high) {
    const Loop *loop = inner;
    for (unsigned long i = low; i < high; i++) {
        thread_self()->pedigree = pedigree_of_iteration(loop->pedigree, i);
        loop->body(loop->captures, i, i + 1);
    }
}

SPLITS_LOOP void __heddle_loop(__heddle_loop_body *body, void *captures, unsigned long count,
                               unsigned long grain) {
    if (count == 0)
        return;
    Loop loop = {body, captures, grain ? grain : default_grain(count), 0};
    if (!settings.keeps_pedigrees) {
        run_range(&loop, 0, count);
        return;
    }
    loop.pedigree = thread_self()->pedigree;
    uint64_t after = pedigree_fork(&loop.pedigree);
    run_range(&(Loop){run_with_pedigrees, &loop, loop.grain, 0}, 0, count);
    thread_self()->pedigree = after;
}

const void *loop_users_site(const Context *context) {
    const char *site = context->ip;
    for (void **frame = context->frame;
         site >= __start_heddle_loop_code && site < __stop_heddle_loop_code; frame = frame[0])
        site = code_address_of(frame[1]);
    return site;
}
