// Plays a steal of every continuation, and gives lowered code its reducer views.
#include "events/steals.h"

#include "events/events.h"

#include "cilk/views.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    MAX_REGIONS = 1 << 24,
    NO_WORKER = -1
};

__heddle_epoch_t __heddle_epoch;
void (*steals_view_hook)(const void *key, size_t size, uintptr_t pc);

static __thread ViewMap *views = VIEWS_LEFTMOST;
// For each open region, the views of its strands so far. Reducing at each steal, and not only at
// the sync, keeps a long loop in constant memory.
static __thread ViewMap **reduced;
static __thread size_t open_regions;

static __thread int worker = NO_WORKER;
static __thread unsigned workers_handed_out;

static _Noreturn void out_of_memory(void) {
    fputs("heddle: out of memory for reducer views\n", stderr);
    abort();
}

static ViewMap *merge(ViewMap *left, ViewMap *right) {
    if (!left || !right)
        return left ? left : right;
    on_hide();
    ViewMap *both = views_merge(left, right);
    on_show();
    return both;
}

void steals_begin_region(void) {
    if (!reduced)
        reduced = mmap(NULL, MAX_REGIONS * sizeof(ViewMap *), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (reduced == MAP_FAILED || open_regions == MAX_REGIONS)
        out_of_memory();
    reduced[open_regions++] = NULL;
}

void steals_steal(void) {
    ViewMap *right = views;
    views = NULL;
    if (right)
        reduced[open_regions - 1] = merge(reduced[open_regions - 1], right);
    worker = NO_WORKER;
}

void steals_end_region(void) {
    steals_steal();
    views = reduced[--open_regions];
}

bool steals_in_region(void) {
    return open_regions > 0;
}

// Numbers go round in turn. So `sums[worker]` is never shared between two numbers, while a
// variable that is updated beside it soon is.
unsigned steals_worker(unsigned workers) {
    if (!open_regions)
        workers_handed_out = 0;
    if (worker == NO_WORKER || !open_regions) {
        worker = (int)(workers_handed_out++ % workers);
        on_worker((unsigned)worker);
    }
    return (unsigned)worker;
}

void *view_allocate(size_t size, size_t alignment) {
    void *view = NULL;
    if (posix_memalign(&view, alignment < sizeof view ? sizeof view : alignment, size))
        out_of_memory();
    return view;
}

void view_release(void *view, size_t size, size_t alignment) {
    (void)size, (void)alignment;
    free(view);
}

void *__heddle_view(const volatile void *key, unsigned long size, unsigned long alignment,
                    const struct __heddle_monoid *monoid, __heddle_epoch_t epoch) {
    (void)epoch;
    if (views == VIEWS_LEFTMOST)
        return (void *)key;
    if (steals_view_hook)
        steals_view_hook((const void *)key, size, (uintptr_t)__builtin_return_address(0));
    on_hide();
    void *view = views_find(&views, (void *)key, size, alignment, monoid);
    on_show();
    return view;
}

void *__heddle_reducers_begin(const volatile void *object, unsigned long size) {
    if (views != VIEWS_LEFTMOST) {
        on_hide();
        views_adopt(&views, (void *)object, size);
        on_show();
    }
    return (void *)object;
}

void *__heddle_reducers_end(const volatile void *object, unsigned long size) {
    if (views != VIEWS_LEFTMOST) {
        on_hide();
        views_forget(&views, (void *)object, size);
        on_show();
    }
    return (void *)object;
}
