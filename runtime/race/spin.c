// Now and then a short run of reads is sampled. If they go round a few addresses, the thread is
// probably spinning. A wrong guess costs a switch, and changes no result but the order of turns.
#include "race/spin.h"

#include "events/threads/posix.h"
#include "race/samples.h"

enum {
    READS_BETWEEN_SAMPLES = 1 << 16,
    SAMPLE_SIZE = 32,
    FEW_ADDRESSES = 6,
    VAIN_ATOMICS = 8,
    VAIN_SECTIONS = 64,
    // In nanoseconds.
    READ_TIME = 2,
    ATOMIC_TIME = 30,
};

int32_t spin_countdown = READS_BETWEEN_SAMPLES;

// Returns true while the sample could still be of a spin.
static bool add_to_sample(uintptr_t address, unsigned length) {
    static uintptr_t seen[FEW_ADDRESSES];
    static unsigned count;
    if (!length)
        count = 0;
    for (unsigned i = 0; i < count; i++)
        if (seen[i] == address)
            return true;
    if (count == FEW_ADDRESSES)
        return false;
    seen[count++] = address;
    return true;
}

void spin_look(uintptr_t address) {
    streams_flush();
    static unsigned length;
    bool spinning = add_to_sample(address, length++);
    if (spinning && length < SAMPLE_SIZE) {
        spin_countdown = 0;
        return;
    }
    length = 0;
    spin_countdown = READS_BETWEEN_SAMPLES;
    samples_tick();
    if (spinning)
        thread_end_turn();
    thread_spend((Nanoseconds)READS_BETWEEN_SAMPLES * READ_TIME);
}

void spin_look_atomic(uintptr_t address, uint64_t value) {
    static uintptr_t last_address;
    static uint64_t last_value;
    static unsigned repeats;
    repeats = address == last_address && value == last_value ? repeats + 1 : 0;
    last_address = address;
    last_value = value;
    if (repeats < VAIN_ATOMICS) {
        thread_spend(ATOMIC_TIME);
        posix_offer_turn();
        return;
    }
    repeats = 0;
    thread_yield();
}

// The lock is not yet given back, so the turn ends at the thread's next chance.
void spin_note_section(uintptr_t reads) {
    static uintptr_t last_reads;
    static unsigned repeats;
    repeats = reads && reads == last_reads ? repeats + 1 : 0;
    last_reads = reads;
    if (repeats == VAIN_SECTIONS) {
        repeats = 0;
        thread_end_turn();
    }
}
