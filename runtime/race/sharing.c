// Counts the transfers between two footprints for each pair of instructions, and records the pairs
// that make many.
#include "race/sharing.h"

#include "race/check.h"
#include "race/heap.h"
#include "race/records.h"
#include "race/report.h"
#include "race/samples.h"
#include "race/threads.h"

#include <string.h>

enum {
    KEPT = 8,         // samples of each age
    DWELLING = 64,    // accesses to one line
    LEAST_SHARE = 4,  // one in so many of an instruction's accesses must be a transfer
    RARITY = 32,      // fewer than one in so many of a line's accesses do not make it truly shared
    MOST_PAIRS = 16,  // of instructions, between two samples
    MOST_WORKERS = 4, // that one sample is split among
};

typedef struct {
    Footprint footprint;
    Stamp stamp;
    const Site *loop; // that it began in, or NULL
    uintptr_t worker; // whose lock it held, or 0
    uint64_t serial;  // the same for the workers that were split from one sample
} Sample;

typedef struct {
    uintptr_t line; // the one with most transfers
    Use earlier, later;
    uint32_t transfers, most;
} Pair;

typedef struct {
    Pair items[MOST_PAIRS];
    unsigned count;
} Pairs;

static Sample current;
static Sample kept[SAMPLE_AGES][KEPT];
static unsigned kept_count[SAMPLE_AGES];

void sharing_begin_sample(Stamp stamp) {
    const Region *region = order.task_depth ? &order.regions[order.task_depth - 1] : NULL;
    current = (Sample){.stamp = stamp,
                       .loop = region && region->is_loop ? region->site : NULL,
                       .serial = current.serial + 1};
}

void sharing_restamp(const Stamp *successors) {
    current.stamp = current.stamp ? successors[current.stamp] : 0;
    for (unsigned age = 0; age < SAMPLE_AGES; age++)
        for (Sample *sample = kept[age]; sample < kept[age] + KEPT && sample->stamp; sample++)
            sample->stamp = successors[sample->stamp];
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t count_within(const Use *use, uint32_t time) {
    return use->count * time / (use->last - use->first + 1U);
}

static bool walk_together(const Use *a, const Use *b) {
    return a->previous && a->previous == b->previous;
}

static uint32_t count_transfers(const Use *a, const Use *b) {
    uint32_t fewer = least(a->count, b->count);
    uint32_t start = a->first > b->first ? a->first : b->first, end = least(a->last, b->last) + 1;
    if (a->own_bytes & b->own_bytes)
        return 0;
    if (walk_together(a, b))
        return fewer;
    if (fewer < DWELLING || start >= end)
        return 0;
    return least(count_within(a, end - start), count_within(b, end - start));
}

// Returns false if the two make no transfers.
static bool add_uses(Pairs *pairs, uintptr_t line, const Use *earlier, const Use *later) {
    uint32_t transfers = count_transfers(earlier, later);
    if (!transfers)
        return false;
    Pair *pair = pairs->items, *end = pairs->items + pairs->count;
    while (pair < end &&
           (pair->earlier.action != earlier->action || pair->later.action != later->action))
        pair++;
    if (pair == pairs->items + MOST_PAIRS)
        return true;
    pairs->count += pair == end;
    if (transfers > pair->most)
        *pair = (Pair){line, *earlier, *later, pair->transfers, transfers};
    pair->transfers += transfers;
    return true;
}

// Leaves out what is rare, such as a total beside the slots that each strand adds to once.
static uint64_t usual_bytes(const Line *line, const Use *use) {
    uint32_t rare = (line->reads.count + line->writes.count) / RARITY;
    if (use->count < rare)
        return 0;
    return (uint32_t)(use->count - use->lead) < rare ? use->own_bytes : use->bytes;
}

// Such a line moves between the cores whatever its layout.
static bool is_truly_shared(const Line *a, const Line *b) {
    uint64_t a_writes = usual_bytes(a, &a->writes), b_writes = usual_bytes(b, &b->writes);
    return (a_writes & (b_writes | usual_bytes(b, &b->reads))) ||
           (b_writes & usual_bytes(a, &a->reads)) || (a->lock && a->lock == b->lock);
}

static void add_lines(Pairs *pairs, const Line *a, const Line *b) {
    if (!is_truly_shared(a, b) && !add_uses(pairs, a->address, &a->writes, &b->writes) &&
        !add_uses(pairs, a->address, &a->writes, &b->reads))
        add_uses(pairs, a->address, &a->reads, &b->writes);
}

// Otherwise the memory has been reused since, as a finished task's stack is.
static bool has_parallel_access(uintptr_t address, Verb verb) {
    const Cell *cell = shadow_find(address);
    Accesses accesses;
    history_unpack(!cell ? 0 : verb == VERB_READ ? cell->reads : cell->writes, &accesses);
    for (unsigned i = 0; i < accesses.count; i++)
        if (order_find(accesses.items[i].stamp))
            return true;
    return false;
}

// Real threads allocate from arenas of their own, so their blocks are neighbours only here.
static bool are_neighbors(uintptr_t a, uintptr_t b) {
    Block first = heap_find(a), second = heap_find(b);
    return first.start == second.start ||
           (!heap_is_parallel(first.allocation) && !heap_is_parallel(second.allocation));
}

static Path path_of(const Use *use) {
    return path_access(use->caller, use->action >> ACTION_PC_SHIFT, verb_of(use->action));
}

static void record_use(uintptr_t line, const Use *use) {
    record_number(verb_of(use->action));
    record_number(use->action & ACTION_ATOMIC ? ACCESS_ATOMIC : 0);
    path_record(path_of(use));
    report_object(line + use->offset);
}

static const Site *site_of(const Sample *earlier, const Pair *pair) {
    const Interval *interval = order_find(earlier->stamp);
    if (interval && interval->kind != INTERVAL_THREAD)
        return interval->site;
    if (current.loop && current.loop == earlier->loop)
        return current.loop;
    Path fork = path_latest_fork(pair->earlier.caller);
    fork = fork ? fork : path_latest_fork(pair->later.caller);
    if (fork)
        return threads_fork_site(fork);
    return order.region_count ? order.regions[0].site : NULL;
}

static void report_pair(const Sample *earlier, const Pair *pair) {
    static Table told;
    const Use *a = &pair->earlier, *b = &pair->later;
    Key key = {path_of(a), path_of(b)};
    bool is_split = earlier->serial == current.serial;
    if (table_find(&told, key) ||
        (!is_split && !has_parallel_access(pair->line + a->offset, verb_of(a->action))))
        return;
    table_add(&told, key);
    if (!are_neighbors(pair->line + a->offset, pair->line + b->offset))
        return;
    records_note_modules();
    record_begin(RECORD_SHARING);
    report_site(site_of(earlier, pair));
    record_number(pair->transfers);
    record_number(current.footprint.length);
    record_number((walk_together(a, b) ? SHARING_WALKS : 0) | (b->repeats ? SHARING_REPEATS : 0));
    record_use(pair->line, a);
    record_use(pair->line, b);
    record_end();
}

static bool matters(const Sample *earlier, const Pair *pair) {
    uint32_t most = pair->transfers * LEAST_SHARE;
    return pair->transfers >= LEAST_TRANSFERS &&
           (footprint_count(&earlier->footprint, pair->earlier.action) <= most ||
            footprint_count(&current.footprint, pair->later.action) <= most);
}

static void compare_with(const Sample *earlier) {
    Pairs pairs = {0};
    for (uint32_t i = 0; i < earlier->footprint.count; i++) {
        const Line *line = &earlier->footprint.lines[i], *own = footprint_find(line->address);
        if (own)
            add_lines(&pairs, line, own);
    }
    for (const Pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++)
        if (matters(earlier, pair))
            report_pair(earlier, pair);
}

// All of the one is parallel with all of the other if the later's end does not know of the
// earlier's start. OpenMP's iterations on one thread would share a core.
static bool could_overlap(const Sample *earlier) {
    if (earlier->worker && earlier->worker == current.worker)
        return false;
    if (earlier->serial == current.serial)
        return true;
    const Interval *interval = order_find(earlier->stamp);
    return interval && (interval->kind != INTERVAL_FORKED ||
                        interval->site->__kind < __heddle_site_omp_parallel);
}

static void keep(unsigned age) {
    Sample *slot = &kept[age][kept_count[age]++ % KEPT];
    size_t size = current.footprint.count * sizeof(Line);
    Line *lines = slot->footprint.lines;
    if (!lines) // pages, so that a slot never has to move
        lines = pages_reserve(MOST_LINES * sizeof(Line));
    *slot = current;
    slot->footprint.lines = memcpy(lines, current.footprint.lines, size);
}

static void compare_footprint(Footprint footprint, uintptr_t worker, unsigned age) {
    current.footprint = footprint;
    current.worker = worker;
    for (const Sample *sample = kept[age]; sample < kept[age] + KEPT && sample->stamp; sample++)
        if (could_overlap(sample))
            compare_with(sample);
    keep(age);
}

static unsigned list_workers(const Logged *log, uint32_t length, uintptr_t *workers) {
    unsigned count = 0;
    for (uint32_t place = 0; place < length && count < MOST_WORKERS; place++) {
        uintptr_t worker = log[place].locks ? locks_worker(log[place].locks) : 0;
        unsigned i = 0;
        while (i < count && workers[i] != worker)
            i++;
        if (worker && i == count)
            workers[count++] = worker;
    }
    return count;
}

// Strands that know their workers' numbers have said which cores they are on.
void sharing_compare(const Logged *log, uint32_t length, unsigned age) {
    uintptr_t workers[MOST_WORKERS] = {0};
    unsigned count = list_workers(log, length, workers);
    if (count <= 1)
        compare_footprint(footprint_make(log, length, ANY_WORKER), workers[0], age);
    for (unsigned i = 0; count > 1 && i < count; i++)
        compare_footprint(footprint_make(log, length, workers[i]), workers[i], age);
}
