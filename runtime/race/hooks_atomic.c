// The hooks that -fsanitize=thread puts in place of each atomic operation. These race with plain
// accesses only. Checked code runs on one thread at a time, so they need not be atomic here.
#include "race/beacons.h"
#include "race/check.h"
#include "race/hooks.h"

typedef uint8_t Word8;
typedef uint16_t Word16;
typedef uint32_t Word32;
typedef uint64_t Word64;
typedef unsigned __int128 Word128;

static void check(const volatile void *address, size_t size, Verb verb, uintptr_t pc) {
    streams_interrupt();
    samples_hear((uintptr_t)address, action_of(pc, verb) | ACTION_ATOMIC, size);
    check_range((uintptr_t)address, action_of(pc, verb) | ACTION_ATOMIC, size);
}

void on_lock_object(const volatile void *lock, uintptr_t pc) {
    streams_flush();
    Locks held = strand.locks; // which would only lengthen its history
    strand_set_locks(0);
    check_range((uintptr_t)lock, action_of(pc, VERB_READ) | ACTION_ATOMIC, sizeof(int));
    strand_set_locks(held);
}

static void load(const volatile void *address, size_t size, int memory_order, uintptr_t pc) {
    beacons_load(address, memory_order);
    check(address, size, VERB_READ, pc);
}

static void store(const volatile void *address, size_t size, int memory_order, uintptr_t pc) {
    check(address, size, VERB_WRITE, pc);
    beacons_store(address, memory_order, false);
}

static void update(const volatile void *address, size_t size, int memory_order, uintptr_t pc) {
    beacons_load(address, memory_order);
    check(address, size, VERB_WRITE, pc);
    beacons_store(address, memory_order, true);
}

// Any switch of threads comes before the value is read.
#define BEGIN(address) spin_look_atomic((uintptr_t)(address), (uint64_t) * (address))
#define TELL(operation, address, memory_order)                                                     \
    operation(address, sizeof *(address), memory_order, RETURN_ADDRESS())

#define UPDATE_HOOK(bits, name, result)                                                            \
    HOOK(Word##bits, atomic##bits##_##name, volatile Word##bits *address, Word##bits value,        \
         int memory_order) {                                                                       \
        BEGIN(address);                                                                            \
        TELL(update, address, memory_order);                                                       \
        Word##bits old = *address;                                                                 \
        *address = (Word##bits)(result);                                                           \
        return old;                                                                                \
    }

// Returns the old value.
#define COMPARE_FUNCTION(bits)                                                                     \
    static Word##bits compare##bits(volatile Word##bits *address, Word##bits expected,             \
                                    Word##bits value, int success, int failure, uintptr_t pc) {    \
        BEGIN(address);                                                                            \
        Word##bits old = *address;                                                                 \
        if (old != expected) {                                                                     \
            load(address, sizeof old, failure, pc);                                                \
            return old;                                                                            \
        }                                                                                          \
        update(address, sizeof old, success, pc);                                                  \
        *address = value;                                                                          \
        return old;                                                                                \
    }

#define COMPARE_HOOK(bits, name)                                                                   \
    HOOK(int, atomic##bits##_##name, volatile Word##bits *address, Word##bits *expected,           \
         Word##bits value, int success, int failure) {                                             \
        Word##bits wanted = *expected;                                                             \
        Word##bits old =                                                                           \
            compare##bits(address, wanted, value, success, failure, RETURN_ADDRESS());             \
        if (old != wanted)                                                                         \
            *expected = old;                                                                       \
        return old == wanted;                                                                      \
    }

#define ATOMIC_HOOKS(bits)                                                                         \
    HOOK(Word##bits, atomic##bits##_load, const volatile Word##bits *address, int memory_order) {  \
        BEGIN(address);                                                                            \
        TELL(load, address, memory_order);                                                         \
        return *address;                                                                           \
    }                                                                                              \
    HOOK(void, atomic##bits##_store, volatile Word##bits *address, Word##bits value,               \
         int memory_order) {                                                                       \
        TELL(store, address, memory_order);                                                        \
        *address = value;                                                                          \
    }                                                                                              \
    COMPARE_FUNCTION(bits)                                                                         \
    HOOK(Word##bits, atomic##bits##_compare_exchange_val, volatile Word##bits *address,            \
         Word##bits expected, Word##bits value, int success, int failure) {                        \
        return compare##bits(address, expected, value, success, failure, RETURN_ADDRESS());        \
    }                                                                                              \
    COMPARE_HOOK(bits, compare_exchange_strong)                                                    \
    COMPARE_HOOK(bits, compare_exchange_weak)                                                      \
    UPDATE_HOOK(bits, exchange, value)                                                             \
    UPDATE_HOOK(bits, fetch_add, old + value)                                                      \
    UPDATE_HOOK(bits, fetch_sub, old - value)                                                      \
    UPDATE_HOOK(bits, fetch_and, (old & value))                                                    \
    UPDATE_HOOK(bits, fetch_or, old | value)                                                       \
    UPDATE_HOOK(bits, fetch_xor, old ^ value)                                                      \
    UPDATE_HOOK(bits, fetch_nand, ~(old & value))

ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)
ATOMIC_HOOKS(128)

HOOK(void, atomic_thread_fence, int memory_order) {
    on_fence(memory_order);
}

HOOK(void, atomic_signal_fence, void) {}
