/* What Cilk is lowered to for a parallel run. Part of heddle/abi.h.
 *
 *     static void helper(void *self, int *receiver, int n) {
 *         __heddle_publish();
 *         *receiver = fib(n);
 *         __heddle_pop();
 *     }
 *     ((__typeof__(&helper))__heddle_spawn)(helper, &x, n - 1);
 *     __heddle_sync(__builtin_frame_address(0));
 *
 * __heddle_spawn stores its caller's registers in the next slot of the deque, and jumps to the
 * helper. That slot is the continuation: a thief loads it and returns from the call, on another
 * stack. The caller's frame stays where it is, so the caller must reach its locals through the
 * frame pointer alone. An alloca that never runs, under __heddle_never(), makes it do so. */
#ifndef __HEDDLE_SCHEDULER_H
#define __HEDDLE_SCHEDULER_H

#if defined(__x86_64__) && (defined(__PIE__) || !defined(__PIC__))
/* An executable reaches its thread-locals in one instruction. The names for that are hidden, so
 * that it gets its own runtime even if one of its libraries has one too. */
#define __HEDDLE_IN_EXECUTABLE
__attribute__((__visibility__("hidden"))) void __heddle_spawn(void) __asm__("__heddle_own_spawn");
#else
__HEDDLE_EXPORT void __heddle_spawn(void);
#endif
__HEDDLE_EXPORT void __heddle_pop_slowly(void);
__HEDDLE_EXPORT void __heddle_join(void);
__HEDDLE_EXPORT void __heddle_nest_region(void);
/* `grain` is the user's grain size, or 0. */
__HEDDLE_EXPORT void __heddle_loop(__heddle_loop_body *, void *__captures, unsigned long __count,
                                   unsigned long __grain);

/* alloca for a stolen frame, whose stack is only lent. The blocks are chained from a local of the
 * frame, which starts as NULL. */
__HEDDLE_EXPORT void *__heddle_frame_take(void **__blocks, unsigned long __size);
__HEDDLE_EXPORT void __heddle_frame_release(void *__blocks);

/* Cilk-5. A child that has an inlet, or may be aborted, ends in two steps around the inlet. */
enum {
    __heddle_child_aborted = 1,
    __heddle_child_detached = 2
};
__HEDDLE_EXPORT int __heddle_child_return(int __has_inlet);
__HEDDLE_EXPORT void __heddle_child_leave(int __has_inlet) __attribute__((__noreturn__));
__HEDDLE_EXPORT void __heddle_abort(void *__frame);
__HEDDLE_EXPORT int __heddle_synched(void *__frame);

/* C++. A late spawn calls `helper(continuation, closure)`, which evaluates the operands on the
 * child's side of the stack, and only then pushes the continuation. */
__HEDDLE_EXPORT void __heddle_spawn_late(void (*__helper)(const void *, void *), void *__closure);
__HEDDLE_EXPORT void __heddle_push(const void *__continuation);
/* An exception that has ended a detached child. After a join, those of its children are handed over
 * in serial order. */
struct __heddle_thrown {
    struct __heddle_thrown *__next;
};
__HEDDLE_EXPORT void __heddle_child_threw(struct __heddle_thrown *);
__HEDDLE_EXPORT struct __heddle_thrown *__heddle_take_thrown(void);

/* The words of the runtime's thread-local state that are read here: the deque's tail at 0, its
 * guard at 16, the stolen frame at 24, and whether the procedure is aborted at 32. They are reached
 * in assembly, because a compiler would keep one thread's address across a spawn. */
#if defined(__x86_64__)

#define __HEDDLE_SLOT_SIZE 128

#ifndef __HEDDLE_IN_EXECUTABLE
#define __HEDDLE_FIND "movq __heddle_thread@gottpoff(%%rip), %%r11\n\t"
#define __HEDDLE_WORD(offset) "%%fs:" #offset "(%%r11)"
#else
#define __HEDDLE_FIND ".hidden __heddle_own_thread\n\t"
#define __HEDDLE_WORD(offset) "%%fs:__heddle_own_thread@tpoff+" #offset
#endif

/* AT&T syntax, even under gcc's -masm=intel. */
#define __HEDDLE_ASM(code) "{|.att_syntax\n\t}" __HEDDLE_FIND code "{|\n\t.intel_syntax noprefix}"

/* clang-format off */
__HEDDLE_INLINE void __heddle_publish(void) {
    __asm__ __volatile__(__HEDDLE_ASM("subq $-128, " __HEDDLE_WORD(0)) ::: "r11", "cc", "memory");
}

/* Takes the slot back. False if a thief could have seen it, or the runtime wants a word. */
__HEDDLE_INLINE int __heddle_pop_quickly(void) {
    __HEDDLE_BOOL __guarded;
    __asm__ __volatile__(__HEDDLE_ASM(
                         "movq " __HEDDLE_WORD(0) ", %%r10\n\t"
                         "addq $-128, %%r10\n\t"
                         "movq %%r10, " __HEDDLE_WORD(0) "\n\t"
                         "cmpq " __HEDDLE_WORD(16) ", %%r10")
                         : "=@ccb"(__guarded) :: "r10", "r11", "memory");
    return (int)__builtin_expect(!__guarded, 1);
}

__HEDDLE_INLINE int __heddle_is_stolen(void *__frame) {
    __HEDDLE_BOOL __same;
    __asm__ __volatile__(__HEDDLE_ASM("cmpq " __HEDDLE_WORD(24) ", %%rbp")
                         : "=@ccz"(__same) : "r"(__frame) : "r11", "memory");
    return (int)__builtin_expect(__same, 0);
}

__HEDDLE_INLINE int __heddle_is_aborted(void) {
    __HEDDLE_BOOL __aborted;
    __asm__ __volatile__(__HEDDLE_ASM("cmpq $0, " __HEDDLE_WORD(32))
                         : "=@ccnz"(__aborted) :: "r11", "memory");
    return (int)__builtin_expect(__aborted, 0);
}
/* clang-format on */

/* A struct passed by value already lies on the child's side of the stack. */
__HEDDLE_INLINE void __heddle_own_argument(const volatile void *__copy, unsigned long __size) {
    (void)__copy, (void)__size;
}

#elif defined(__aarch64__)

#define __HEDDLE_SLOT_SIZE 192

__HEDDLE_INLINE char **__heddle_words(void) {
    char *__thread_pointer;
    long __offset;
    __asm__ __volatile__("mrs %0, tpidr_el0\n\t"
                         "adrp %1, :gottprel:__heddle_thread\n\t"
                         "ldr %1, [%1, #:gottprel_lo12:__heddle_thread]"
                         : "=r"(__thread_pointer), "=r"(__offset)::"memory");
    return (char **)(void *)(__thread_pointer + __offset);
}

__HEDDLE_INLINE void __heddle_publish(void) {
    char **__words = __heddle_words();
    /* Pairs with the acquiring load of the tail in deque_steal. */
    __atomic_store_n(__words, *__words + __HEDDLE_SLOT_SIZE, __ATOMIC_RELEASE);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

__HEDDLE_INLINE int __heddle_pop_quickly(void) {
    char **__words = __heddle_words();
    char *__slot = *__words - __HEDDLE_SLOT_SIZE;
    /* Pairs with that load too, which may learn of the older slots from this store. */
    __atomic_store_n(__words, __slot, __ATOMIC_RELEASE);
    /* Pairs with the membarrier of a thief that raises the guard. */
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return (int)__builtin_expect(__slot >= __atomic_load_n(__words + 2, __ATOMIC_RELAXED), 1);
}

__HEDDLE_INLINE int __heddle_is_stolen(void *__frame) {
    return (int)__builtin_expect(__atomic_load_n(__heddle_words() + 3, __ATOMIC_RELAXED) == __frame,
                                 0);
}

__HEDDLE_INLINE int __heddle_is_aborted(void) {
    return (int)__builtin_expect(__heddle_words()[4] != 0, 0);
}

/* A large struct is passed as a pointer into the parent's frame, which the continuation may reuse.
 * The helper's copy must therefore be whole before the slot is published. */
__HEDDLE_INLINE void __heddle_own_argument(const volatile void *__copy, unsigned long __size) {
    if (__size > 16)
        __asm__ __volatile__("" ::"r"(__copy) : "memory");
}

#else
#error "Heddle runs Cilk on x86-64 and AArch64. Elsewhere, --serial builds the serial elision."
#endif

/* False, at no cost, though the compiler cannot know it. */
__HEDDLE_INLINE int __heddle_never(void) {
    __asm__ goto("" ::: : __never);
    return 0;
__never:
    return 1;
}

/* clang drops a hint that a function returns, so each test gives it again. */
__HEDDLE_INLINE void __heddle_pop(void) {
    if (__builtin_expect(!__heddle_pop_quickly(), 0))
        __heddle_pop_slowly();
}

__HEDDLE_INLINE void __heddle_sync(void *__frame) {
    if (__builtin_expect(__heddle_is_stolen(__frame), 0)) {
        __heddle_join();
        /* Not a tail call: the frame must outlive its children. */
        __asm__ __volatile__("" ::: "memory");
    }
}

/* Begins a cilk_scope whose sync must not wait for the frame's earlier children. */
__HEDDLE_INLINE void __heddle_scope(void *__frame) {
    if (__builtin_expect(__heddle_is_stolen(__frame), 0))
        __heddle_nest_region();
}

/* Rounds up to the highest bit of `alignments`. */
__HEDDLE_INLINE void *__heddle_align(void *__block, unsigned long __alignments) {
    unsigned long __mask = (1UL << (63 - __builtin_clzl(__alignments))) - 1;
    return (char *)__block + (-(unsigned long)__block & __mask);
}

__HEDDLE_INLINE void __heddle_frame_cleanup(void **__blocks) {
    if (__builtin_expect(*__blocks != 0, 0))
        __heddle_frame_release(*__blocks);
}

#endif
