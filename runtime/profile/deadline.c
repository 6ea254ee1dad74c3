// The profile can be written from any instruction outside a hook, as if the program had called exit
// there. But a loop keeps its count in a register (src/asm/tally.h), so a timer sends the signal
// again until the clock has just moved. If it never does, the count is taken from that register.
#include "profile/deadline.h"

#include "profile/profiler.h"
#include "profile/run.h"
#include "window/format.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    TICK_NANOSECONDS = 250000,
    MOST_TICKS = 100, // well within the second before SIGKILL, even on a busy machine
};

#if defined(__x86_64__)

static const unsigned char *start_of(const Piece *piece) {
    return piece_address(&piece->code);
}

static const unsigned char *end_of(const Module *module, const Piece *piece) {
    const unsigned char *start = start_of(piece);
    const unsigned char *end = start + piece_most_bytes(piece);
    const unsigned char *next = piece + 1 < module->pieces_end ? start_of(piece + 1) : end;
    return next >= start && next < end ? next : end;
}

// The number of the register in `paddq ADDRESS(%rip), %xmmN` or its AVX form, from 8; or else 0.
static unsigned register_added_to(const unsigned char *code) {
    bool is_old = code[0] == 0x66 && code[1] == 0x44 && code[2] == 0x0f;
    bool is_avx = code[1] == 0xc5 && (code[2] & 0x87) == 0x01;
    return (is_old || is_avx) && code[3] == 0xd4 && (code[4] & 0xc7) == 0x05 ? 8 + (code[4] >> 3)
                                                                             : 0;
}

static uint64_t half_of(const struct _libc_xmmreg *vector, size_t half) {
    return vector->element[2 * half] | (uint64_t)vector->element[2 * half + 1] << 32;
}

// The program may have such additions too, but hardly one that has got as far as the tally.
static const struct _libc_xmmreg *find_tally(const Module *module, const void *runs,
                                             const struct _libc_xmmreg *vectors) {
    const struct _libc_xmmreg *tally = NULL;
    for (const Piece *piece = module->pieces; piece < module->pieces_end; piece++) {
        if (piece_address(&piece->runs) != runs)
            continue;
        for (const unsigned char *code = start_of(piece); code < end_of(module, piece); code++) {
            unsigned number = register_added_to(code - 1);
            if (number && (!tally || half_of(&vectors[number], 0) > half_of(tally, 0)))
                tally = &vectors[number];
        }
    }
    return tally;
}

static const Piece *find_piece(const Module *module, uintptr_t pc) {
    const Piece *found = NULL;
    for (const Piece *piece = module->pieces; piece < module->pieces_end; piece++)
        if (pc >= (uintptr_t)start_of(piece) && pc < (uintptr_t)end_of(module, piece) &&
            (!found || start_of(piece) > start_of(found)))
            found = piece;
    return found;
}

static void collect_tally(const mcontext_t *machine) {
    for (const LoadedModule *loaded = profiler.modules; loaded; loaded = loaded->next) {
        const Module *module = loaded->module;
        const Piece *piece = find_piece(module, (uintptr_t)machine->gregs[REG_RIP]);
        uint64_t *runs = piece ? (uint64_t *)piece_address(&piece->runs) : NULL;
        const struct _libc_xmmreg *tally =
            runs ? find_tally(module, runs, machine->fpregs->_xmm) : NULL;
        if (tally) {
            *module->clock += half_of(tally, 0);
            *runs += half_of(tally, 1);
        }
    }
}

#else

// Each block adds to the clock in memory.
static void collect_tally(const mcontext_t *machine) {
    (void)machine;
}

#endif

static uint64_t sum_of_clocks(void) {
    uint64_t sum = __heddle_clock;
    for (const LoadedModule *loaded = profiler.modules; loaded; loaded = loaded->next)
        sum += loaded->module->clock == &__heddle_clock ? 0 : *loaded->module->clock;
    return sum;
}

// By system calls, since an older libc has these in a library of their own.
static bool start_ticking(void) {
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM};
    struct itimerspec period = {{.tv_nsec = TICK_NANOSECONDS}, {.tv_nsec = TICK_NANOSECONDS}};
    int timer = 0;
    return syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) == 0 &&
           syscall(SYS_timer_settime, timer, 0, &period, NULL) == 0;
}

static void on_tick(int number, siginfo_t *information, void *context) {
    static unsigned ticks;
    static uint64_t clocks_before;
    (void)information;
    int saved = errno;
    bool has_moved = ticks && sum_of_clocks() != clocks_before;
    clocks_before = sum_of_clocks();
    if (!ticks++ && !start_ticking())
        ticks = MOST_TICKS;
    errno = saved;
    // A library's own thread may get the signal, and then the next tick must do.
    if (!is_profiled_thread || profiler.hearing == HEARING_NOTHING ||
        (!has_moved && ticks < MOST_TICKS))
        return;
    if (!has_moved)
        collect_tally(&((const ucontext_t *)context)->uc_mcontext);
    run_finish();
    signal(number, SIG_DFL);
    raise(number);
}

void deadline_watch(void) {
    struct sigaction action = {.sa_sigaction = on_tick,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    if (getenv(WINDOW_TIMED_VARIABLE))
        sigaction(SIGTERM, &action, NULL);
}
