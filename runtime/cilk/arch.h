// What differs between processors: saved registers, stack switches, and raw system calls.
#pragma once

#include <stdint.h>

// A point to go on from: the registers that a call preserves. Offsets are known to arch_*.S.
typedef struct {
    char *sp;
    void *frame;
#if defined(__x86_64__)
    uintptr_t saved[5]; // rbx, r12 to r15
#else
    uintptr_t saved[18]; // x19 to x28, d8 to d15
#endif
    void *ip;
} Context;

// Runs `function`, which must not return, with the stack pointer just below `sp`.
_Noreturn void stack_run(char *sp, void (*function)(void *), void *argument);
// Calls `function`, which must not return. This call returns when the context is resumed.
void context_suspend(Context *context, void (*function)(void *), void *argument);
_Noreturn void context_resume(const Context *context);

// Unlike libc's, it leaves errno and the vector registers alone. Returns -errno on failure.
long system_call(long number, long a, long b, long c, long d);

#if defined(__x86_64__)

// The entry stubs leave the return address where the call put it, which saves a load and a store.
static inline Context context_after_return(const Context *entry) {
    Context context = *entry;
    context.ip = *(void **)context.sp;
    context.sp += sizeof(void *);
    return context;
}

// A return address as a frame record holds it, which may be signed, as a plain address.
static inline const void *code_address_of(const void *saved) {
    return saved;
}

static inline void processor_pause(void) {
    __builtin_ia32_pause();
}

// The rounding and denormal modes, without the sticky exception flags.
static inline uint64_t float_modes_get(void) {
    uint32_t sse;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0\n\tfnstcw %1" : "=m"(sse), "=m"(x87));
    return (uint64_t)x87 << 32 | (sse & ~0x3fU);
}

static inline void float_modes_set(uint64_t modes) {
    uint32_t sse = (uint32_t)modes;
    uint16_t x87 = (uint16_t)(modes >> 32);
    __asm__ volatile("ldmxcsr %0\n\tfldcw %1" ::"m"(sse), "m"(x87));
}

#else

static inline Context context_after_return(const Context *entry) {
    return *entry;
}

// The hint is xpaclri, which does nothing on a processor without pointer authentication.
static inline const void *code_address_of(const void *saved) {
    register const void *address __asm__("x30") = saved;
    __asm__("hint #7" : "+r"(address));
    return address;
}

static inline void processor_pause(void) {
    __asm__ volatile("isb" ::: "memory");
}

static inline uint64_t float_modes_get(void) {
    uint64_t modes;
    __asm__ volatile("mrs %0, fpcr" : "=r"(modes));
    return modes;
}

static inline void float_modes_set(uint64_t modes) {
    __asm__ volatile("msr fpcr, %0" ::"r"(modes));
}

#endif
