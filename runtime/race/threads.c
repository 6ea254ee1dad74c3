// Follows threads as they start, take turns and end.
#include "race/threads.h"

#include "race/report.h"
#include "race/shadow.h"
#include "race/solitude.h"
#include "race/window.h"

#include <link.h>
#include <pthread.h>
#include <sys/resource.h>

// Instrumented frames are several times the size of optimised ones.
#define LEAST_STACK_SIZE (256UL << 20)
#define MOST_STACK_SIZE (4UL << 30)

enum {
    LEAST_FRAME_SIZE = 16,
    MAX_FORKS = 1 << PATH_BITS
};

Threads threads;
static const Site **fork_sites; // by path

ThreadState *on_thread_create(void) {
    ThreadState *thread = block_resize(NULL, 0, sizeof *thread);
    *thread = (ThreadState){.next = threads.all, .number = ++threads.created};
    thread->strand.hidden = window_is_shut;
    intervals_push(&thread->order.unordered, interval_elsewhere(1, STAMP_NEVER));
    return threads.all = thread;
}

static int find_locals(struct dl_phdr_info *module, size_t size, void *unused) {
    (void)size, (void)unused;
    ThreadState *thread = threads.running;
    uintptr_t start = (uintptr_t)module->dlpi_tls_data;
    // Those of a library that was opened later lie on the heap, far from the rest.
    if (!start ||
        start - (uintptr_t)&strand_on_this_thread + LEAST_STACK_SIZE > 2 * LEAST_STACK_SIZE)
        return 0;
    for (unsigned i = 0; i < module->dlpi_phnum; i++) {
        uintptr_t end = start + module->dlpi_phdr[i].p_memsz;
        if (module->dlpi_phdr[i].p_type != PT_TLS)
            continue;
        if (!thread->locals_low || start < thread->locals_low)
            thread->locals_low = start;
        if (end > thread->locals_high)
            thread->locals_high = end;
    }
    return 0;
}

static size_t most_frames(void) {
    return (strand.stack_ceiling - strand.stack_floor) / LEAST_FRAME_SIZE;
}

static void begin_on_stack(uintptr_t floor, uintptr_t ceiling) {
    strand.stack_floor = floor;
    strand.stack_low = strand.stack_ceiling = ceiling;
    strand.frame = strand.frames = pages_reserve(most_frames() * sizeof(Frame));
    *strand.frame = (Frame){0, UINTPTR_MAX, ceiling, strand_path()};
    order.region_limit = (uint32_t)(most_frames() / 2);
    order.regions = pages_reserve(order.region_limit * sizeof(Region));
    dl_iterate_phdr(find_locals, NULL);
    strand_on_this_thread = true;
}

// The kernel reads the limit as the stack grows, so raising it takes effect at once.
static size_t enlarge_stack(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit))
        return LEAST_STACK_SIZE;
    if (limit.rlim_cur < LEAST_STACK_SIZE) {
        limit.rlim_cur = limit.rlim_max < LEAST_STACK_SIZE ? limit.rlim_max : LEAST_STACK_SIZE;
        setrlimit(RLIMIT_STACK, &limit);
    }
    return limit.rlim_cur < MOST_STACK_SIZE ? limit.rlim_cur : MOST_STACK_SIZE;
}

// The libraries were placed by the old limit, and may lie within the new one: with addresses not
// randomised, or randomised as little as on AArch64. The stack then ends where they begin.
static uintptr_t clear_of_mappings(uintptr_t floor) {
    pthread_attr_t attributes;
    void *lowest;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &attributes))
        return floor;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    return (uintptr_t)lowest > floor ? (uintptr_t)lowest : floor;
}

ThreadState *on_first_thread(void) {
    extern void *__libc_stack_end;
    fork_sites = pages_reserve(MAX_FORKS * sizeof(const Site *));
    on_switch(on_thread_create());
    uintptr_t ceiling = (uintptr_t)__libc_stack_end;
    begin_on_stack(clear_of_mappings(ceiling - enlarge_stack()), ceiling);
    return threads.running;
}

void on_thread_begin(void) {
    pthread_attr_t attributes;
    void *floor;
    size_t size;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &floor, &size);
    pthread_attr_destroy(&attributes);
    // It may have been another thread's. Its thread-locals lie at its top.
    shadow_clear((uintptr_t)floor, (uintptr_t)floor + size);
    begin_on_stack((uintptr_t)floor, (uintptr_t)floor + size);
}

Path thread_call(const ThreadState *thread, uintptr_t pc) {
    return path_access(strand_path_of(thread_strand(thread)), pc, VERB_WRITE);
}

const Site *threads_fork_site(Path fork) {
    return fork_sites[fork];
}

// A thread from a pool may be given work that is parallel with its last.
static void forget_last_work(ThreadState *thread) {
    Strand *idle = &thread->strand;
    shadow_clear(idle->stack_low, idle->stack_ceiling);
    idle->stack_low = idle->stack_ceiling;
    knowledge_forget(&thread->firm);
}

void on_thread_fork(ThreadState *thread, const Site *site, uintptr_t pc) {
    streams_flush();
    solitude_end();
    on_reached(site);
    sections_cross();
    Path fork = path_fork(strand_path(), pc);
    fork_sites[fork] = site;
    samples_fork(&thread->sampling, fork);
    if (!site)
        report_thread(fork);
    thread->strand.context = fork;
    if (thread->strand.frames)
        thread->strand.frames->path = fork;

    static Intervals nothing;
    if (!nothing.count)
        intervals_push(&nothing, interval_elsewhere(1, STAMP_NEVER));
    if (thread->strand.frames)
        forget_last_work(thread);
    order_release(&thread->firm);
    intervals_intersect(&thread->order.unordered, &nothing, knowledge_set(thread->firm));
    strand_begin();
}

void on_switch(ThreadState *thread) {
    streams_flush();
    solitude_end();
    uint64_t changes = strand.context >> PATH_BITS & STRAND_CHANGES;
    if (threads.running) {
        samples_suspend();
        order_suspend(&threads.running->order);
        threads.running->strand = strand;
    }
    threads.running = thread;
    order_resume(&thread->order);
    strand = thread->strand;
    strand.context = (strand.context & ~(STRAND_CHANGES << PATH_BITS)) | changes << PATH_BITS;
    strand_begin();
    samples_resume();
}

void on_thread_end(void) {
    samples_end();
    ThreadState *thread = threads.running, **link = &threads.all;
    while (*link != thread)
        link = &(*link)->next;
    *link = thread->next;
    threads.running = NULL;
    strand_on_this_thread = false;

    pages_release(strand.frames, most_frames() * sizeof(Frame));
    pages_release(order.regions, order.region_limit * sizeof(Region));
    intervals_free(&order.unordered);
    sections_free(&thread->sections);
    knowledge_forget(&thread->firm);
    knowledge_forget(&thread->fence_released);
    knowledge_forget(&thread->fence_pending);
    block_free(thread, sizeof *thread);
}
