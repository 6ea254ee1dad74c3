// Each lock keeps, for each word that its sections wrote, what those sections released.
#include "race/sections.h"

#include "race/deadlocks.h"
#include "race/spin.h"
#include "race/stamps.h"
#include "race/threads.h"
#include "race/updates.h"
#include "race/varying.h"

enum {
    // Past these, a section or a lock stops telling its words apart.
    MOST_ACCESSES = 256,
    MOST_SLOTS = 32,
    WORD = 8,
    POINTER_READ = 1, // added to a word's address
    MAX_LOCKS = 1 << 26
};

typedef struct {
    uintptr_t note;
    Knowledge released;
} Slot;

typedef struct {
    Slot *slots;
    unsigned count;
    Knowledge any_word; // for every hand-over
    Knowledge crossed;  // for every holder
} Lock;

static const volatile void *atomic_lock;
static Table lock_numbers;
static Lock *locks; // the first is no lock's, and stays empty

static Lock *find_lock(uintptr_t address) {
    if (!locks)
        locks = pages_reserve(MAX_LOCKS * sizeof *locks);
    return &locks[table_find(&lock_numbers, (Key){address, 0})];
}

static Lock *make_lock(uintptr_t address) {
    Lock *lock = find_lock(address);
    return lock != locks ? lock : &locks[table_number(&lock_numbers, (Key){address, 0})];
}

static Slot *find_slot(const Lock *lock, uintptr_t note) {
    for (unsigned i = 0; i < lock->count; i++)
        if (lock->slots[i].note == note)
            return &lock->slots[i];
    return NULL;
}

static Knowledge *make_slot(Lock *lock, uintptr_t note) {
    Slot *slot = find_slot(lock, note);
    if (slot)
        return &slot->released;
    if (lock->count == MOST_SLOTS)
        return &lock->any_word;
    lock->slots =
        block_resize(lock->slots, lock->count * sizeof(Slot), (lock->count + 1) * sizeof(Slot));
    lock->slots[lock->count] = (Slot){note, 0};
    return &lock->slots[lock->count++].released;
}

static void acquire(Knowledge knowledge) {
    if (order_acquire(knowledge))
        strand_change_context();
}

static void take_over(uintptr_t address, uintptr_t note) {
    const Lock *lock = find_lock(address);
    const Slot *slot = find_slot(lock, note);
    acquire(slot ? slot->released : 0);
    acquire(lock->any_word);
}

static uintptr_t word_of(uintptr_t address) {
    return address & -(uintptr_t)WORD;
}

void sections_settle(void) {
    Sections *sections = &threads.running->sections;
    for (unsigned i = 0; i < sections->pending_count; i++)
        take_over(sections->pending[i].lock, word_of(sections->pending[i].address));
    sections->pending_count = 0;
}

static void withhold(Sections *sections, PendingRead read) {
    Update *update = sections->updates;
    while (update < sections->updates + MAX_UPDATES && update->pc != read.pc)
        update++;
    if (update == sections->updates + MAX_UPDATES) {
        update = &sections->updates[sections->next_update++ % MAX_UPDATES];
        update->pc = read.pc;
        knowledge_forget(&update->withheld);
    }
    const Lock *lock = find_lock(read.lock);
    const Slot *slot = find_slot(lock, word_of(read.address));
    knowledge_add(&update->withheld, slot ? slot->released : 0);
    knowledge_add(&update->withheld, lock->any_word);
}

uintptr_t sections_doubt(Stamp stamp) {
    const Update *updates = threads.running->sections.updates;
    for (unsigned i = 0; i < MAX_UPDATES; i++)
        if (knowledge_has(updates[i].withheld, stamp))
            return updates[i].pc;
    return 0;
}

static PendingRead *find_pending(Sections *sections, uintptr_t address) {
    for (unsigned i = 0; i < sections->pending_count; i++)
        if (sections->pending[i].address == address)
            return &sections->pending[i];
    return NULL;
}

typedef struct {
    uintptr_t lock; // that the running strand shares with one of them, or 0
    bool unguarded; // one of them shares none
} Rivals;

// Of the accesses in a history that do not precede the running strand.
static Rivals find_rivals(const Sections *sections, History history, unsigned bytes) {
    Rivals rivals = {0};
    Accesses accesses;
    history_unpack(history, &accesses);
    for (const Access *old = accesses.items; old < accesses.items + accesses.count; old++) {
        if (!(old->bytes & bytes) || !order_find(old->stamp))
            continue;
        unsigned i = sections->count;
        while (i && !locks_include(old->locks, sections->open[i - 1].lock))
            i--;
        if (i)
            rivals.lock = sections->open[i - 1].lock;
        else
            rivals.unguarded = true;
    }
    return rivals;
}

static bool holds_pointer(uintptr_t address) {
    uintptr_t value = *(const volatile uintptr_t *)address;
    return value >> ADDRESS_BITS == 0 && shadow_find(value);
}

static void add_note(Section *section, uintptr_t note) {
    for (unsigned i = 0; i < section->note_count && i < SECTION_NOTES; i++)
        if (section->notes[i] == note)
            return;
    if (section->note_count < SECTION_NOTES)
        section->notes[section->note_count] = note;
    section->note_count += section->note_count <= SECTION_NOTES;
}

// Returns whether any section still tells words apart.
static bool note_in_all(Sections *sections, uintptr_t note) {
    bool attentive = false;
    for (Section *section = sections->open; section < sections->open + sections->count; section++) {
        if (++section->access_count > MOST_ACCESSES)
            section->note_count = SECTION_NOTES + 1;
        else if (note)
            add_note(section, note);
        attentive |= section->note_count <= SECTION_NOTES;
    }
    return attentive;
}

static void hear_read(Sections *sections, const Touch *touch, bool may_be_update) {
    Rivals writers = find_rivals(sections, touch->cell.writes, touch->bytes);
    PendingRead read = {touch->address, writers.lock, touch->pc};
    if (writers.unguarded || find_pending(sections, read.address) ||
        sections->pending_count == MAX_PENDING) {
        sections_settle();
        may_be_update = false;
    }
    if (read.lock && may_be_update && updates_may_include(read.pc))
        sections->pending[sections->pending_count++] = read;
    else if (read.lock)
        take_over(read.lock, word_of(read.address));
}

static void hear_write(Sections *sections, const Touch *touch, bool over_pointer) {
    uintptr_t address = touch->address;
    PendingRead *read = find_pending(sections, address);
    if (read) {
        updates_note(read->pc, touch->pc);
        withhold(sections, *read);
        *read = sections->pending[--sections->pending_count];
    }
    sections_settle();
    uintptr_t lock = over_pointer ? find_rivals(sections, touch->cell.reads, touch->bytes).lock : 0;
    if (lock)
        take_over(lock, word_of(address) + POINTER_READ);
}

bool sections_hear(const Touch *touch) {
    Sections *sections = &threads.running->sections;
    if (!sections->count)
        return false;
    Section *innermost = &sections->open[sections->count - 1];
    bool pointer = touch->is_word && holds_pointer(touch->address);
    if (touch->verb != VERB_READ) {
        innermost->writes = true;
        hear_write(sections, touch, pointer);
        return note_in_all(sections, word_of(touch->address));
    }
    innermost->reads += touch->address;
    bool attentive = note_in_all(sections, pointer ? word_of(touch->address) + POINTER_READ : 0);
    hear_read(sections, touch, attentive && !pointer);
    return attentive;
}

void sections_cross(void) {
    Sections *sections = &threads.running->sections;
    sections_settle();
    for (unsigned i = 0; i < sections->count; i++)
        sections->open[i].crossed = true;
}

void on_barrier(void) {
    samples_begin_share(strand_path() + 1UL);
    sections_cross();
}

void on_lock(const volatile void *lock, HoldFlags flags, uintptr_t pc) {
    streams_flush();
    if (flags & HOLD_ATOMIC) {
        atomic_lock = lock;
        strand.locks = locks_add(strand.locks, LOCK_ATOMIC, false);
        strand_begin();
        return;
    }
    Sections *sections = &threads.running->sections;
    if (sections->count == sections->capacity) {
        sections->capacity = 2 * sections->count + 1;
        sections->open = block_resize(sections->open, sections->count * sizeof(Section),
                                      sections->capacity * sizeof(Section));
    }
    Section *section = &sections->open[sections->count++];
    section->lock = (uintptr_t)lock;
    section->taken = thread_call(threads.running, pc);
    section->shared = flags & HOLD_SHARED;
    section->crossed = section->writes = false;
    section->reads = 0;
    section->note_count = section->access_count = 0;
    order_acquire(find_lock(section->lock)->crossed);
    strand.locks = locks_add(strand.locks, section->lock, section->shared);
    strand_begin();
}

static void publish(const Section *section) {
    if (!section->note_count && !section->crossed)
        return;
    Lock *lock = make_lock(section->lock);
    if (section->crossed)
        order_release(&lock->crossed);
    else if (section->note_count > SECTION_NOTES)
        order_release(&lock->any_word);
    else
        for (unsigned i = 0; i < section->note_count; i++)
            order_release(make_slot(lock, section->notes[i]));
}

// Returns false if the thread does not hold the lock.
static bool close_section(ThreadState *thread, uintptr_t lock) {
    Sections *sections = &thread->sections;
    unsigned i = sections->count;
    while (i && sections->open[i - 1].lock != lock)
        i--;
    if (!i)
        return false;
    // A lock that one thread takes and another gives back is being used as a signal.
    Section *section = &sections->open[i - 1];
    section->crossed |= thread != threads.running;
    publish(section);
    if (section->crossed)
        sections_cross();
    spin_note_section(section->writes ? 0 : section->reads);
    for (sections->count--; i <= sections->count; i++)
        sections->open[i - 1] = sections->open[i];
    Strand *holder = thread == threads.running ? &strand : &thread->strand;
    holder->locks = locks_remove(holder->locks, lock);
    return true;
}

void on_unlock(const volatile void *lock) {
    streams_flush();
    if (lock == atomic_lock) {
        strand.locks = locks_remove(strand.locks, LOCK_ATOMIC);
        strand_begin();
        return;
    }
    if (varying_is_wanted)
        varying_end_section();
    sections_settle();
    bool closed = close_section(threads.running, (uintptr_t)lock);
    for (ThreadState *thread = threads.all; thread && !closed; thread = thread->next)
        closed = close_section(thread, (uintptr_t)lock);
    strand_begin();
    stamps_tidy();
}

void on_lock_destroy(const volatile void *address) {
    Lock *lock = find_lock((uintptr_t)address);
    for (unsigned i = 0; i < lock->count; i++)
        knowledge_forget(&lock->slots[i].released);
    block_free(lock->slots, lock->count * sizeof(Slot));
    knowledge_forget(&lock->any_word);
    knowledge_forget(&lock->crossed);
    *lock = (Lock){0};
    deadlocks_forget_lock((uintptr_t)address);
}

void sections_free(Sections *sections) {
    block_free(sections->open, sections->capacity * sizeof(Section));
    for (unsigned i = 0; i < MAX_UPDATES; i++)
        knowledge_forget(&sections->updates[i].withheld);
}
