// Carries the alternatives. A call, spawn or loop saves the span of each strand within it. Code
// that has no frame, such as a serial loop or an inlined call, is found in its blocks' counts of
// runs.
//
// A point holds only the number of its savings, which never change once made. Those that no point
// holds are collected, so memory grows with the nesting of the program and not with its length.
#include "profile/alternatives.h"

#include "events/rank.h"
#include "profile/pages.h"
#include "profile/profiler.h"

#include <fcntl.h>
#include <link.h>
#include <linux/limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_CHANGES = 16,
    FIRST_SAVINGS = 64,
    // Counts are read only when this many for each instruction since the last time will do.
    READS_PER_INSTRUCTION = 2,
};

// In halves of the unit.
typedef struct {
    uint64_t by_change[MOST_CHANGES][2]; // if halved, and if gone
    uint32_t next_free;
    bool is_held;
} Savings;

// The instructions of one block that belong to a change.
typedef struct Term {
    const uint64_t *runs;
    uint64_t instructions;
    struct Term *next;
} Term;

typedef struct {
    Term *terms;
    uint64_t counted; // by the terms, when they were last read
    uint64_t outside; // the work since then, in this strand, that was in none of its frames
    unsigned depth;   // of its frames
} Change;

// A line of the plan.
typedef struct Member {
    unsigned index;
    AccountKind kind;
    uintptr_t low, high; // addresses, or `low` is a line
    const char *name;
    struct Member *next;
} Member;

bool alternatives_are_on;

static Change changes[MOST_CHANGES];
static unsigned change_count;
static Member *members;
static uint64_t term_count, work_at_reading, work_at_advance, span_at_advance;
static char answers_path[PATH_MAX];

static Savings *pool; // the first is no saving at all
static uint32_t pool_size, first_free;

static void hold(Point *point) {
    pool[point->savings].is_held = true;
}

static void collect(void) {
    uint32_t held = 0;
    hold(&paths.now);
    path_each_kept_point(hold);
    for (uint32_t i = 1; i < pool_size; i++)
        held += pool[i].is_held;
    if (held >= pool_size / 2) {
        pool = pages_grow(pool, pool_size * sizeof *pool, 2 * sizeof *pool * pool_size);
        pool_size *= 2;
    }
    for (uint32_t i = 1; i < pool_size; i++) {
        if (!pool[i].is_held) {
            pool[i].next_free = first_free;
            first_free = i;
        }
        pool[i].is_held = false;
    }
}

// The pool may move.
static uint32_t new_savings(void) {
    if (!first_free)
        collect();
    uint32_t taken = first_free;
    first_free = pool[taken].next_free;
    return taken;
}

static void save(const uint64_t amounts[MOST_CHANGES]) {
    uint64_t any = 0;
    for (unsigned i = 0; i < change_count; i++)
        any |= amounts[i];
    if (!any)
        return;
    uint32_t made = new_savings();
    for (unsigned i = 0; i < change_count; i++)
        for (unsigned gone = 0; gone < 2; gone++)
            pool[made].by_change[i][gone] =
                pool[paths.now.savings].by_change[i][gone] + (amounts[i] << gone);
    paths.now.savings = made;
}

uint32_t alternatives_join(uint64_t span, uint32_t savings, uint64_t other_span,
                           uint32_t other_savings) {
    uint32_t made = new_savings();
    uint64_t longest = span > other_span ? span : other_span;
    for (unsigned i = 0; i < change_count; i++) {
        for (unsigned gone = 0; gone < 2; gone++) {
            uint64_t one = 2 * (longest - span) + pool[savings].by_change[i][gone];
            uint64_t other = 2 * (longest - other_span) + pool[other_savings].by_change[i][gone];
            pool[made].by_change[i][gone] = one < other ? one : other;
        }
    }
    return made;
}

// The counts may hold some runs from short strands before this one, or from within a frame. No more
// is saved than this strand did outside frames.
static void read_counts(uint64_t amounts[MOST_CHANGES]) {
    for (unsigned i = 0; i < change_count; i++) {
        Change *change = &changes[i];
        uint64_t counted = 0;
        for (const Term *term = change->terms; term; term = term->next)
            counted += *term->runs * term->instructions;
        uint64_t fresh = counted - change->counted;
        amounts[i] += fresh < change->outside ? fresh : change->outside;
        change->counted = counted;
        change->outside = 0;
    }
    work_at_reading = profiler_work();
}

static void advance(void) {
    uint64_t work = profiler_work(), amounts[MOST_CHANGES];
    for (unsigned i = 0; i < MOST_CHANGES; i++) {
        changes[i].outside += changes[i].depth ? 0 : work - work_at_advance;
        amounts[i] = changes[i].depth ? profiler_span() - span_at_advance : 0;
    }
    if (term_count && (work - work_at_reading) * READS_PER_INSTRUCTION >= term_count)
        read_counts(amounts);
    save(amounts);
    alternatives_begin_strand();
}

void alternatives_begin_strand(void) {
    work_at_advance = profiler_work();
    span_at_advance = profiler_span();
}

void alternatives_end_strand(void) {
    advance();
    for (unsigned i = 0; i < change_count; i++)
        changes[i].outside = 0;
}

void alternatives_move_clock(uint64_t by) {
    work_at_reading += by;
    alternatives_begin_strand();
}

void alternatives_enter(uint32_t bits) {
    advance();
    for (; bits; bits &= bits - 1)
        changes[__builtin_ctz(bits)].depth++;
}

void alternatives_leave(uint32_t bits) {
    advance();
    for (; bits; bits &= bits - 1)
        changes[__builtin_ctz(bits)].depth--;
}

// By hand, since libc may use vector registers.
static bool has_name(const char *path, const char *name) {
    for (const char *next = path; *next; next++)
        if (*next == '/')
            path = next + 1;
    while (*path && *path == *name)
        path++, name++;
    return *path == *name;
}

static bool covers(const Member *member, const void *address) {
    return member->kind == ACCOUNT_CALL && (uintptr_t)address >= member->low &&
           (uintptr_t)address < member->high;
}

uint32_t alternatives_of(const Account *account) {
    uint32_t bits = 0;
    for (const Member *member = members; member; member = member->next)
        if (account->kind == ACCOUNT_CALL
                ? covers(member, account->address)
                : member->kind == account->kind && member->low == account->origin.line &&
                      has_name(account->origin.file, member->name))
            bits |= 1U << member->index;
    return bits;
}

static void add_term(Change *change, const Piece *piece) {
    const uint64_t *runs = piece_address(&piece->runs);
    if (!change->terms || change->terms->runs != runs) {
        Term *term = pages_take(sizeof *term);
        term->runs = runs;
        term->next = change->terms;
        change->terms = term;
        term_count++;
    }
    change->terms->instructions += piece->instructions;
}

static void find_terms(const Module *executable) {
    for (const Piece *piece = executable->pieces; piece < executable->pieces_end; piece++) {
        uint32_t bits = 0;
        for (const Member *member = members; member; member = member->next)
            if (covers(member, piece_address(&piece->code)))
                bits |= 1U << member->index;
        for (; bits; bits &= bits - 1)
            add_term(&changes[__builtin_ctz(bits)], piece);
    }
}

// The executable comes first.
static int find_bias(struct dl_phdr_info *object, size_t size, void *bias) {
    (void)size;
    *(uintptr_t *)bias = object->dlpi_addr;
    return 1;
}

static void read_member(char *line, uintptr_t bias) {
    Member *member = pages_take(sizeof *member);
    member->kind = *line == 'c'   ? ACCOUNT_CALL
                   : *line == 's' ? ACCOUNT_SPAWN
                   : *line == 'l' ? ACCOUNT_LOOP
                                  : ACCOUNT_TEAM;
    member->index = strtoul(line + strcspn(line, " "), &line, 10) % MOST_CHANGES;
    member->low = strtoull(line, &line, 10);
    member->name = line + (*line == ' ');
    if (member->kind == ACCOUNT_CALL) {
        member->low += bias;
        member->high = strtoull(line, NULL, 10) + bias;
    }
    member->next = members;
    members = member;
    if (member->index >= change_count)
        change_count = member->index + 1;
}

static void read_plan(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    off_t size = lseek(file, 0, SEEK_END);
    char *text = size > 0 ? pages_grow(NULL, 0, (size_t)size + 1) : NULL;
    if (text && pread(file, text, (size_t)size, 0) == size) {
        uintptr_t bias = 0;
        dl_iterate_phdr(find_bias, &bias);
        for (char *line; (line = strsep(&text, "\n")) && *line;)
            read_member(line, bias);
    }
    close(file);
}

void alternatives_start(const Module *executable) {
    const char *path = getenv("HEDDLE_ALTERNATIVES");
    if (!path || snprintf(answers_path, PATH_MAX, "%s.answers", path) >= PATH_MAX)
        return;
    rank_add_suffix(answers_path, sizeof answers_path);
    read_plan(path);
    find_terms(executable);
    pool_size = FIRST_SAVINGS;
    pool = pages_grow(NULL, 0, pool_size * sizeof *pool);
    alternatives_are_on = true;
}

void alternatives_finish(void) {
    if (!alternatives_are_on)
        return;
    alternatives_end_strand();
    char text[64 * (MOST_CHANGES + 1)];
    int length = snprintf(text, sizeof text, "whole %lu %lu\n", profiler_work(), profiler_span());
    for (unsigned i = 0; i < change_count; i++) {
        const uint64_t *saved = pool[paths.now.savings].by_change[i];
        length += snprintf(text + length, sizeof text - (size_t)length, "saved %u %lu %lu\n", i,
                           saved[0] / 2, saved[1] / 2);
    }
    int file = open(answers_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (file >= 0 && write(file, text, (size_t)length) != length)
        unlink(answers_path);
    close(file);
}
