// Decides which races are news, and says who owns the memory while that can still be known.
#include "race/report.h"

#include "events/openmp/pieces.h"
#include "race/heap.h"
#include "race/iterations.h"
#include "race/records.h"
#include "race/self_check.h"
#include "race/stamps.h"
#include "race/threads.h"

#include <execinfo.h>
#include <link.h>
#include <signal.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    // One pair of accesses can race on many variables, or on a million elements of one. So its
    // first few addresses are recorded, and after that ever fewer.
    ADDRESSES_PER_PAIR = 16,
    // After this many pairs, their callers no longer tell them apart.
    PAIRS_OF_PATHS = 512,
    MAX_PAIRS = 1 << 14,
    KNOWN_SITES = 256,
    SIGNAL_STACK_SIZE = 1 << 18,
};

extern const Site __start_heddle_sites[] __attribute__((weak));
extern const Site __stop_heddle_sites[] __attribute__((weak));

_Static_assert(SITE_SPAWN == (int)__heddle_site_spawn && SITE_LOOP == (int)__heddle_site_loop,
               "kinds are recorded as they are");

_Static_assert(WAITS_FOR_LOCK == (int)WAIT_LOCK && WAITS_FOR_ONCE == (int)WAIT_ONCE,
               "as are waits");

void report_site(const Site *site) {
    static const Site thread = {.__kind = SITE_THREAD};
    site = site ? site : &thread;
    record_number(site->__kind);
    record_number(site->__line);
    record_string(site->__file);
    record_string(site->__callee);
}

void report_reached(const Site *site) {
    static const Site *known[KNOWN_SITES];
    static Table reached;
    const Site **slot = &known[(uintptr_t)site / sizeof *site % KNOWN_SITES];
    if (*slot == site)
        return;
    *slot = site;
    if (table_add(&reached, (Key){(uintptr_t)site, 0})) {
        record_begin(RECORD_REACHED);
        report_site(site);
        record_end();
    }
}

void report_thread(Path fork) {
    static Table forks;
    if (table_add(&forks, (Key){fork, 0})) {
        records_note_modules();
        record_begin(RECORD_THREAD);
        path_record(fork);
        record_end();
    }
}

void report_doubt(void) {
    static bool told;
    if (told)
        return;
    told = true;
    record_begin(RECORD_DOUBT);
    record_end();
}

static int holds_thread_local(struct dl_phdr_info *module, size_t size, void *address) {
    (void)size;
    for (unsigned i = 0; module->dlpi_tls_data && i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == PT_TLS)
            return (uintptr_t)address - (uintptr_t)module->dlpi_tls_data <
                   module->dlpi_phdr[i].p_memsz;
    return 0;
}

static bool is_news(uintptr_t address, Path earlier, Path later, bool on_one_thread,
                    bool is_excused) {
    static Table pairs, seen;
    static struct { uint64_t addresses, repeats; } counts[MAX_PAIRS + 1];

    Key key = {earlier * 2UL + is_excused, later};
    if (pairs.count >= PAIRS_OF_PATHS && !table_find(&pairs, key))
        key = (Key){path_return_address(earlier) * 2 + is_excused, path_return_address(later)};
    uint32_t pair = pairs.count < MAX_PAIRS ? table_number(&pairs, key) : table_find(&pairs, key);
    if (!pair || table_find(&seen, (Key){pair, address}))
        return false;
    if (counts[pair].addresses >= ADDRESSES_PER_PAIR) {
        uint64_t repeats = ++counts[pair].repeats;
        if (repeats & (repeats - 1))
            return false;
    }
    table_add(&seen, (Key){pair, address});
    // private.h does not know the thread-locals of a library that the program has opened.
    if (on_one_thread && dl_iterate_phdr(holds_thread_local, (void *)address))
        return false;
    counts[pair].addresses++;
    return true;
}

// A function's arguments and its callees' allocas lie just outside its own frame, so the frames on
// either side are candidates too.
static void record_frames(const Strand *owner, uintptr_t address) {
    const Frame *inner = owner->frame;
    while (inner > owner->frames + 1 && inner[-1].stack_pointer <= address)
        inner--;
    const Frame *outer = inner > owner->frames + 1 ? inner - 1 : inner;
    inner += inner < owner->frame;
    record_number((uint64_t)(inner - outer + 1));
    for (const Frame *frame = outer; frame <= inner; frame++) {
        record_number(frame->pc);
        record_number(frame->frame_pointer);
        record_number(frame->stack_pointer);
    }
}

static void record_owner(uintptr_t address) {
    for (const ThreadState *thread = threads.all; thread; thread = thread->next) {
        const Strand *owner = thread_strand(thread);
        if (address >= owner->stack_floor && address < owner->stack_ceiling) {
            record_word(OWNER_STACK);
            record_frames(owner, address);
            return;
        }
    }
    Block block = heap_find(address);
    record_word(block.allocation ? OWNER_HEAP : OWNER_STATIC);
    if (block.allocation) {
        record_number(address - block.start);
        record_number(block.size);
        path_record(block.allocation);
    }
}

void report_object(uintptr_t address) {
    record_number(address);
    if (address)
        record_owner(address);
}

static void record_access(Access access, uint64_t iteration, bool is_excused) {
    Path path = stamps.paths[access.stamp];
    record_number(path_verb(path));
    record_number(locks_flags(access.locks) | (is_excused ? ACCESS_EXCUSED : 0));
    path_record(path);
    record_number(iteration + 1);
    path_record(path_latest_fork(path));
    report_object(locks_latest(access.locks));
}

// Of two threads, one at least was given its work by another.
static const Site *fork_site(Path earlier, Path later) {
    Path fork = path_latest_fork(earlier);
    return threads_fork_site(fork ? fork : path_latest_fork(later));
}

static Path progress(const Interval *interval, Path later) {
    if (interval->kind > INTERVAL_INLET)
        return later;
    const Frame *callee = order.regions[interval->depth].spawn_frame;
    return callee && callee <= strand.frame ? callee->path : later;
}

void report_race(uintptr_t address, Access earlier, Access later, const Interval *interval) {
    Path earlier_path = stamps.paths[earlier.stamp], later_path = stamps.paths[later.stamp];
    bool on_one_thread = interval->kind != INTERVAL_THREAD;
    bool is_excused = locks_excuse(earlier.locks, later.locks);
    // Code around a loop may rely on the usual schedule.
    if ((openmp_scatters() && !iteration_is_running()) ||
        !is_news(address, earlier_path, later_path, on_one_thread, is_excused))
        return;
    Iteration iteration = iteration_of(earlier.stamp, address, interval);
    uint64_t running = iteration_running(iteration.loop, address, interval);
    bool in_one_loop = iteration.loop && running != NO_ITERATION;
    records_note_modules();
    record_begin(RECORD_RACE);
    record_number(address);
    report_site(on_one_thread ? interval->site
                : in_one_loop ? iteration.loop
                              : fork_site(earlier_path, later_path));
    record_access(earlier, in_one_loop ? iteration.number : NO_ITERATION, is_excused);
    record_access(later, on_one_thread || in_one_loop ? running : NO_ITERATION, is_excused);
    path_record(progress(interval, later_path));
    record_owner(address);
    record_number(sections_doubt(earlier.stamp));
    record_end();
}

static uintptr_t interrupted_pc(const ucontext_t *context) {
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#else
    return context->uc_mcontext.pc;
#endif
}

// The handler has been reset, so the signal is fatal once this returns.
static void on_fatal_signal(int number, siginfo_t *information, void *context) {
    (void)information;
    if (strand_on_this_thread && number != SIGTERM) // which can come at any instruction
        streams_flush();
    strand_on_this_thread = false;
    uintptr_t pc = interrupted_pc(context);
    void *calls[MAX_CALLS];
    int count = backtrace(calls, MAX_CALLS), first = 0;
    while (first < count && (uintptr_t)calls[first++] != pc) {
    }
    records_note_modules();
    record_begin(RECORD_STOP);
    record_number((uint64_t)count - (uint64_t)first + 1);
    record_number(pc + 1); // as if it were a return address
    for (int i = first; i < count; i++)
        record_number((uintptr_t)calls[i]);
    record_end();
    self_check_report(false);
    syscall(SYS_tgkill, getpid(), gettid(), number); // the program may have its own `raise`
}

static void catch_fatal_signals(void) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGTERM};
    stack_t stack = {.ss_sp = pages_reserve(SIGNAL_STACK_SIZE), .ss_size = SIGNAL_STACK_SIZE};
    sigaltstack(&stack, NULL);
    // The first call loads the unwinder, which a corrupt heap would prevent.
    void *call;
    backtrace(&call, 1);
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        sigaction(numbers[i], &action, NULL);
}

void report_start(void) {
    for (const Site *site = __start_heddle_sites; site < __stop_heddle_sites; site++) {
        record_begin(RECORD_SITE);
        report_site(site);
        record_end();
    }
    catch_fatal_signals();
}
