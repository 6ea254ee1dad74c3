// The hooks know no types, so a variable is taken to be floating while every value that it has had
// would be an everyday real number, and an enormous integer.
#include "race/varying.h"

#include "events/steals.h"
#include "race/records.h"
#include "race/report.h"
#include "race/stamps.h"
#include "race/threads.h"

#include <stdlib.h>
#include <string.h>

EXPORT void __heddle_omp_inexact(const char *variable);

enum {
    MOST_CONTESTS = 8, // of one section
    MAX_WRITERS = 1 << 16,
    // How far an exponent may be from 0.
    DOUBLE_RANGE = 100,
    FLOAT_RANGE = 40,
    LARGEST_VIEW = 64,
    TOLD = 1 << 8 // beside the VARIES flags
};

// A word that a parallel section wrote, and that the running one has touched.
typedef struct {
    uintptr_t address;
    unsigned size;
    uint64_t before;
    Path rival, read, write; // the last two are 0 until there is one
} Contest;

// Sections are short, so one that loses its turn is simply forgotten.
static struct {
    const ThreadState *thread;
    Contest contests[MOST_CONTESTS];
    unsigned count;
    bool writes_more; // than those words and its own stack
} section;

bool varying_is_wanted;

static uint64_t value_at(uintptr_t address, size_t size) {
    uint64_t value = 0;
    memcpy(&value, (const void *)address, size);
    return value;
}

static bool looks_floating(uint64_t value, size_t size) {
    if (size == sizeof(double))
        return abs((int)(value >> 52 & 0x7ff) - 0x3ff) <= DOUBLE_RANGE;
    return size == sizeof(float) && abs((int)(value >> 23 & 0xff) - 0x7f) <= FLOAT_RANGE;
}

// Adds to what is known of an instruction. Returns all of that if it is news, or else 0.
static unsigned learn(Key key, unsigned flags) {
    static Table writers;
    static uint16_t known[MAX_WRITERS];
    uint16_t *slot = &known[table_number(&writers, key) % MAX_WRITERS];
    unsigned all = *slot | flags | TOLD;
    if (all == *slot)
        return 0;
    *slot = (uint16_t)all;
    return all;
}

static unsigned flags_of(uint64_t value, size_t size) {
    return !value ? 0 : looks_floating(value, size) ? VARIES_FLOATING : VARIES_INTEGER;
}

static void hear_view(const void *key, size_t size, uintptr_t pc) {
    size_t word = size % sizeof(double) ? sizeof(float) : sizeof(double);
    unsigned flags = 0;
    for (size_t at = 0; at + word <= size && size <= LARGEST_VIEW; at += word)
        flags |= flags_of(value_at((uintptr_t)key + at, word), word);
    if (strand.hidden || !(flags = learn((Key){pc, 0}, flags)))
        return;
    records_note_modules();
    record_begin(RECORD_REDUCER);
    record_number(pc);
    record_number(flags & ~TOLD);
    path_record(path_access(strand_path(), pc, VERB_WRITE));
    report_object((uintptr_t)key);
    record_end();
}

void varying_start(void) {
    const char *wanted = getenv(VARYING_VARIABLE);
    if (!wanted || strcmp(wanted, "1") != 0)
        return;
    varying_is_wanted = true;
    steals_view_hook = hear_view;
    record_begin(RECORD_VARYING);
    record_end();
}

// The mark of src/front/openmp/inexact.c.
void __heddle_omp_inexact(const char *variable) {
    static Table told;
    bool is_atomic = !variable[0];
    if (!varying_is_wanted || !strand_on_this_thread || (is_atomic && strand.hidden) ||
        !table_add(&told, (Key){RETURN_ADDRESS(), 0}))
        return;
    records_note_modules();
    record_begin(RECORD_INEXACT);
    record_string(variable);
    path_record(path_access(strand_path(), RETURN_ADDRESS(), VERB_WRITE));
    record_end();
}

// OpenMP's iterations on one thread may share its own storage, so only other threads count there.
static Path find_rival(const Touch *touch) {
    Accesses writes;
    history_unpack(touch->cell.writes, &writes);
    for (const Access *old = writes.items + writes.count; old-- > writes.items;) {
        const Interval *interval = old->bytes & touch->bytes ? order_find(old->stamp) : NULL;
        uintptr_t lock = locks_latest(old->locks);
        if (interval && lock && locks_include(strand.locks, lock) &&
            (interval->kind != INTERVAL_FORKED ||
             interval->site->__kind < __heddle_site_omp_parallel))
            return stamps.paths[old->stamp];
    }
    return 0;
}

static Contest *find_contest(const Touch *touch) {
    for (unsigned i = 0; i < section.count; i++)
        if (section.contests[i].address == touch->address)
            return &section.contests[i];
    Path rival = section.count < MOST_CONTESTS ? find_rival(touch) : 0;
    if (!rival)
        return NULL;
    unsigned size = touch->is_word ? sizeof(uint64_t) : (unsigned)__builtin_popcount(touch->bytes);
    Contest *contest = &section.contests[section.count++];
    *contest = (Contest){touch->address, size, value_at(touch->address, size), .rival = rival};
    return contest;
}

static bool is_own(uintptr_t address) {
    return (address >= strand.stack_floor && address < strand.frame->frame_pointer) ||
           (address >= threads.running->locals_low && address < threads.running->locals_high);
}

void varying_hear(const Touch *touch) {
    if (!threads.running->sections.count || touch->verb == VERB_FREE)
        return;
    if (section.thread != threads.running)
        section = (__typeof__(section)){.thread = threads.running};
    Contest *contest = find_contest(touch);
    if (!contest) {
        section.writes_more |= touch->verb == VERB_WRITE && !is_own(touch->address);
        return;
    }
    Path *path = touch->verb == VERB_READ ? &contest->read : &contest->write;
    if (!*path && !contest->write)
        *path = path_access(strand_path(), touch->pc, touch->verb);
}

// The first read of the word, or else of any, may be the test that the write depends on.
static Path guard_of(const Contest *contest) {
    for (unsigned i = 0; !contest->read && i < section.count; i++)
        if (section.contests[i].read)
            return section.contests[i].read;
    return contest->read;
}

static void report_contest(const Contest *contest) {
    const Cell *cell = shadow_find(contest->address);
    if (!cell || !cell->both) // it may have gone back to the kernel
        return;
    uint64_t after = value_at(contest->address, contest->size);
    if (after == contest->before)
        return;
    Key key = {path_return_address(contest->write), path_return_address(contest->rival)};
    unsigned flags =
        learn(key, flags_of(contest->before, contest->size) | flags_of(after, contest->size) |
                       (section.writes_more ? VARIES_WRITES_MORE : 0));
    if (!flags)
        return;
    records_note_modules();
    record_begin(RECORD_CONTEST);
    record_number(hash_mix(key.first) ^ key.second);
    record_number(flags & ~TOLD);
    path_record(contest->write);
    report_object(contest->address);
    path_record(contest->rival);
    path_record(guard_of(contest));
    record_end();
}

void varying_end_section(void) {
    for (unsigned i = 0; section.thread == threads.running && i < section.count; i++)
        if (section.contests[i].write)
            report_contest(&section.contests[i]);
    section.thread = NULL;
}
