// A sample is several times slower than the checks in bulk, so each place is sampled in its first
// few shares, and then in ever rarer bursts.
#include "race/samples.h"

#include "events/openmp/pieces.h"
#include "race/check.h"
#include "race/sharing.h"
#include "race/stamps.h"
#include "race/threads.h"

enum {
    // Shares in a row, so that they have each other to be compared with. A loop's are all alike.
    BURST = 8,
    LOOP_BURST = 4,
    BURST_GROWTH = 16,
    MAX_ORIGINS = 1 << 16,
    FIRST_TICK = 2 // after one, a short share's end could be taken to meet another's start
};

static Logged *entries;
static uint32_t count;
static bool has_workers;

static Sampling *own(void) {
    return &threads.running->sampling;
}

static bool is_due(Sampling share) {
    static Table origins;
    static uint64_t passes[MAX_ORIGINS];
    if (openmp_scatters()) // no real run deals work so
        return false;
    uint64_t pass = passes[table_number(&origins, (Key){share.origin, share.age}) % MAX_ORIGINS]++;
    uint64_t start = (uint64_t)BURST * BURST_GROWTH;
    unsigned burst = share.is_loop ? LOOP_BURST : BURST;
    while (pass >= start + burst)
        start *= BURST_GROWTH;
    return pass < burst || pass >= start;
}

void samples_suspend(void) {
    if (count >= LEAST_TRANSFERS)
        sharing_compare(entries, count, own()->age);
    count = 0;
    has_workers = streams.sampling = false;
}

void samples_resume(void) {
    streams.sampling = own()->wanted > 0;
}

void samples_end(void) {
    samples_suspend();
    own()->wanted = 0;
}

static void begin(Sampling sampling) {
    *own() = sampling;
    if (sampling.wanted)
        streams_flush();
    samples_resume();
}

static Sampling new_share(uintptr_t origin) {
    bool is_loop = order.region_count && order.regions[order.region_count - 1].is_loop;
    Sampling share = {origin, .is_loop = is_loop};
    share.wanted = is_due(share) ? SAMPLE_LENGTH : 0;
    return share;
}

void samples_begin_share(uintptr_t origin) {
    samples_end();
    begin(new_share(origin));
}

void samples_fork(Sampling *other, uintptr_t origin) {
    samples_begin_share(origin);
    *other = *own();
}

// Tasks that are too small to be sampled alone can still share by their workers' numbers.
void samples_end_task(void) {
    if (!has_workers || count >= LEAST_TRANSFERS * 4)
        samples_end();
}

void samples_begin_task(uintptr_t origin) {
    samples_end_task();
    if (!count)
        begin(new_share(origin));
}

void samples_note_worker(void) {
    has_workers |= streams.sampling;
}

// Each age is four times as far on as the last.
void samples_tick(void) {
    Sampling sampling = *own();
    if (streams.sampling || strand.hidden || !sampling.origin || sampling.age + 1 == SAMPLE_AGES ||
        ++own()->ticks < (uint32_t)FIRST_TICK << 2 * sampling.age)
        return;
    sampling.ticks++;
    sampling.age++;
    sampling.wanted = is_due(sampling) ? SAMPLE_LENGTH : 0;
    begin(sampling);
}

static void begin_log(uint64_t action) {
    if (!entries)
        entries = pages_reserve(SAMPLE_LENGTH * sizeof *entries);
    if (stamps_exhausted())
        stamps_collect();
    Path path = path_access(strand_path(), action >> ACTION_PC_SHIFT, verb_of(action));
    sharing_begin_sample(stamps_take(path));
}

void samples_log(uintptr_t address, uint64_t action, size_t size) {
    if (!strand.hidden && size && size <= CACHE_LINE) {
        if (!count)
            begin_log(action);
        entries[count++] = (Logged){.address = address,
                                    .action = action,
                                    .caller = strand_path(),
                                    .locks = strand.locks,
                                    .iteration = (uint16_t)(__heddle_race_clock / STREAM_TICK),
                                    .size = (uint8_t)size,
                                    .is_misdealt = openmp_misdeals()};
    }
    if (!--own()->wanted)
        samples_suspend();
}
