// The pieces give the line of any counted instruction. Elsewhere, the place is the call that led
// there.
#include "profile/crash.h"

#include "profile/pages.h"
#include "profile/profiler.h"
#include "profile/records.h"

#include <signal.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    HANDLER_STACK_SIZE = 64 << 10,
};

static pid_t watched_process;

static uintptr_t program_counter(const ucontext_t *context) {
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#else
    return context->uc_mcontext.pc;
#endif
}

static const Piece *piece_at(uintptr_t pc) {
    const Piece *nearest = NULL;
    uintptr_t distance = UINTPTR_MAX;
    for (const LoadedModule *loaded = profiler.modules; loaded; loaded = loaded->next) {
        const Module *module = loaded->module;
        for (const Piece *piece = module->pieces; piece < module->pieces_end; piece++) {
            if (pc - (uintptr_t)piece_address(&piece->code) <= distance) {
                distance = pc - (uintptr_t)piece_address(&piece->code);
                nearest = piece;
            }
        }
    }
    return nearest && distance < piece_most_bytes(nearest) && nearest->line ? nearest : NULL;
}

static const Account *call_in_progress(void) {
    bool in_hook = profiler.hearing == HEARING_NOTHING;
    const Account *top = profiler.top->account;
    return in_hook || top->maybe_foreign || !profiler.latest_modelled ? top
                                                                      : profiler.latest_modelled;
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)info;
    const Piece *piece = piece_at(program_counter(context));
    const Origin *call = &call_in_progress()->origin;
    if (getpid() == watched_process && piece)
        records_stop(piece_address(&piece->file), piece->line);
    else if (getpid() == watched_process && call->file)
        records_stop(call->file, call->line);
    raise(number);
}

void crash_watch(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGTERM};
    watched_process = getpid();
    stack_t stack = {.ss_sp = pages_take(HANDLER_STACK_SIZE), .ss_size = HANDLER_STACK_SIZE};
    sigaltstack(&stack, NULL);
    struct sigaction ours = {.sa_sigaction = on_signal,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND},
                     theirs;
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (sigaction(signals[i], NULL, &theirs) == 0 && theirs.sa_handler == SIG_DFL)
            sigaction(signals[i], &ours, NULL);
}
