// The hooks that -fsanitize=thread puts before each access.
#include "race/check.h"
#include "race/hooks.h"

#define SCALAR_HOOK(name, verb, size)                                                              \
    HOOK(void, name, void *address) {                                                              \
        streams_interrupt();                                                                       \
        samples_hear((uintptr_t)address, action_of(RETURN_ADDRESS(), verb), size);                 \
        check_scalar((uintptr_t)address, action_of(RETURN_ADDRESS(), verb), verb, size);           \
    }

#define RANGE_HOOK(name, verb, size)                                                               \
    HOOK(void, name, void *address) {                                                              \
        streams_interrupt();                                                                       \
        samples_hear((uintptr_t)address, action_of(RETURN_ADDRESS(), verb), size);                 \
        check_range((uintptr_t)address, action_of(RETURN_ADDRESS(), verb), size);                  \
    }

// __tsan_read4, __tsan_write4, __tsan_unaligned_read4 and __tsan_unaligned_write4, for 4.
#define ACCESS_HOOKS(DEFINE, size)                                                                 \
    DEFINE(read##size, VERB_READ, size)                                                            \
    DEFINE(write##size, VERB_WRITE, size)                                                          \
    DEFINE(unaligned_read##size, VERB_READ, size)                                                  \
    DEFINE(unaligned_write##size, VERB_WRITE, size)

ACCESS_HOOKS(SCALAR_HOOK, 1)
ACCESS_HOOKS(SCALAR_HOOK, 2)
ACCESS_HOOKS(SCALAR_HOOK, 4)
ACCESS_HOOKS(SCALAR_HOOK, 8)
ACCESS_HOOKS(RANGE_HOOK, 16)
SCALAR_HOOK(vptr_read, VERB_READ, sizeof(void *))

HOOK(void, read_range, void *address, size_t size) {
    check_call(address, size, VERB_READ, RETURN_ADDRESS());
}

HOOK(void, write_range, void *address, size_t size) {
    check_call(address, size, VERB_WRITE, RETURN_ADDRESS());
}

void __heddle_on_read(const volatile void *address, unsigned long size) {
    check_call(address, size, VERB_READ, RETURN_ADDRESS());
}

void __heddle_on_write(const volatile void *address, unsigned long size) {
    check_call(address, size, VERB_WRITE, RETURN_ADDRESS());
}

HOOK(void, vptr_update, void **address, void *value) {
    if (*address != value)
        check_call(address, sizeof value, VERB_WRITE, RETURN_ADDRESS());
}

HOOK(void, ignore_thread_begin, void) {
    on_hide();
}

HOOK(void, ignore_thread_end, void) {
    on_show();
}
