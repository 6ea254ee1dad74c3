// Sums up a sample's log, line by line.
#include "race/footprint.h"

#include "race/check.h"

#include <string.h>

enum {
    SLOT_BITS = 12,
    WALKERS = 509
};

// Where an instruction has got to.
typedef struct {
    uint64_t action;
    uintptr_t line, previous;
} Walker;

static Line lines[MOST_LINES];
static uint16_t slots[1 << SLOT_BITS]; // a line's index, from 1
static Walker walkers[WALKERS];

static uint16_t *slot_of(uintptr_t address) {
    for (uint64_t i = address * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS);; i++) {
        uint16_t *slot = &slots[i % (1 << SLOT_BITS)];
        if (!*slot || lines[*slot - 1].address == address)
            return slot;
    }
}

const Line *footprint_find(uintptr_t address) {
    unsigned index = *slot_of(address);
    return index ? &lines[index - 1] : NULL;
}

static uint32_t walk_to(uint64_t action, uintptr_t line) {
    Walker *walker = &walkers[action % WALKERS];
    if (walker->action != action)
        *walker = (Walker){action, line, 0};
    else if (walker->line != line)
        *walker = (Walker){action, line, walker->line};
    return (uint32_t)(walker->previous / CACHE_LINE);
}

// The instruction is chosen by Boyer and Moore's majority vote.
static void add_to_use(Use *use, const Logged *access, uint16_t place) {
    unsigned offset = access->address % CACHE_LINE;
    uint32_t previous = walk_to(access->action, access->address - offset);
    bool repeats = use->count && use->iteration == access->iteration;
    uint64_t bytes = UINT64_MAX >> (CACHE_LINE - access->size) << offset;
    use->bytes |= bytes;
    if (repeats && access->is_misdealt)
        return;
    if (!use->lead) {
        use->own_bytes = 0;
        use->action = access->action;
        use->caller = access->caller;
        use->previous = access->is_misdealt ? 0 : previous;
        use->offset = (uint8_t)offset;
    }
    use->own_bytes |= use->action == access->action ? bytes : 0;
    use->lead += use->action == access->action ? 1 : -1;
    use->repeats |= repeats;
    use->first = use->count++ ? use->first : place;
    use->last = place;
    use->iteration = access->iteration;
}

static void add_access(Footprint *footprint, const Logged *access, uint16_t place) {
    uintptr_t address = access->address & -(uintptr_t)CACHE_LINE;
    uintptr_t lock = access->locks ? locks_latest(access->locks) : 0;
    uint16_t *slot = slot_of(address);
    if (!*slot && footprint->count == MOST_LINES)
        return;
    if (!*slot) {
        lines[footprint->count++] = (Line){.address = address, .lock = lock};
        *slot = (uint16_t)footprint->count;
    }
    Line *line = &lines[*slot - 1];
    line->lock = line->lock == lock ? lock : 0;
    add_to_use(verb_of(access->action) == VERB_READ ? &line->reads : &line->writes, access, place);
}

Footprint footprint_make(const Logged *log, uint32_t length, uintptr_t worker) {
    Footprint footprint = {.lines = lines};
    memset(slots, 0, sizeof slots);
    memset(walkers, 0, sizeof walkers);
    for (uint32_t place = 0; place < length; place++) {
        if (worker != ANY_WORKER && locks_worker(log[place].locks) != worker)
            continue;
        add_access(&footprint, &log[place], (uint16_t)place);
        footprint.length++;
    }
    // Workers' numbers go round in turn, where real workers would each take many iterations.
    for (uint32_t i = 0; worker != ANY_WORKER && i < footprint.count; i++)
        lines[i].reads.previous = lines[i].writes.previous = 0;
    return footprint;
}

uint32_t footprint_count(const Footprint *footprint, uint64_t action) {
    uint32_t count = 0;
    for (const Line *line = footprint->lines; line < footprint->lines + footprint->count; line++) {
        const Use *use = verb_of(action) == VERB_READ ? &line->reads : &line->writes;
        count += use->action == action ? use->count : 0;
    }
    return count;
}
