// Follows calls and returns, through the compilers' function hooks.
#include "race/strand.h"

#include "race/records.h"
#include "race/shadow.h"

EXPORT void __tsan_init(void);
EXPORT void __tsan_func_entry(void *return_address);
EXPORT void __tsan_func_exit(void);

enum {
    KNOWN_CALLS = 1 << 14
};

typedef struct {
    uintptr_t return_address, callee;
    Path from, to;
} KnownCall;

Strand strand = {.context = 1U << PATH_BITS, .start = 1};
__thread bool strand_on_this_thread;
static KnownCall known_calls[KNOWN_CALLS];

void strand_forget_stack(uintptr_t top) {
    if (strand.stack_low >= top)
        return;
    shadow_clear(strand.stack_low > strand.stack_floor ? strand.stack_low : strand.stack_floor,
                 top);
    strand.stack_low = top;
}

// Going by frame pointers, and not by counting, also drops the frames that a longjmp has left.
INLINE Frame *caller_of(uintptr_t frame_pointer) {
    Frame *frame = strand.frame;
    while (frame->frame_pointer <= frame_pointer && frame != strand.frames)
        frame--;
    return frame;
}

INLINE void run_in(Frame *frame) {
    strand.frame = frame;
    strand_set_path(frame->path);
}

static __attribute__((noinline)) void enter_anew(KnownCall *call, uintptr_t return_address,
                                                 Frame *frame) {
    frame->path = path_call(frame[-1].path, return_address, frame->pc);
    *call = (KnownCall){return_address, frame->pc, frame[-1].path, frame->path};
    run_in(frame);
}

// A library's constructor runs before the program's, and may call the program's copy of an inline
// function. The argument is handed back, so that the usual path need not save it.
static __attribute__((noinline, cold)) void *start_early(void *return_address) {
    __tsan_init();
    if (!strand_on_this_thread)
        records_give_up(RECORD_THREADS);
    return return_address;
}

void __tsan_func_entry(void *return_address) {
    if (UNLIKELY(!strand_on_this_thread))
        return_address = start_early(return_address);
    streams_pause();
    uintptr_t frame_pointer = *(uintptr_t *)__builtin_frame_address(0);
    uintptr_t site = (uintptr_t)return_address, callee = RETURN_ADDRESS();
    Frame *frame = caller_of(frame_pointer) + 1;
    Path from = frame[-1].path;
    KnownCall *call = &known_calls[(site + callee / 16 + from * 61UL) % KNOWN_CALLS];
    *frame = (Frame){callee, frame_pointer, STACK_POINTER(), call->to};
    if (call->return_address == site && call->callee == callee && call->from == from)
        run_in(frame);
    else
        enter_anew(call, site, frame);
}

void __tsan_func_exit(void) {
    streams_pause();
    run_in(caller_of(*(uintptr_t *)__builtin_frame_address(0)));
}
