// The table of kinds.
#include "tools/rule.h"

#include "base/spelling.h"

#include <stdbool.h>
#include <string.h>

const Rule rules[] = {
    {"race", NULL, "Two accesses to the same memory, one a write, can happen in either order."},
    {"deadlock", NULL, "Threads wait for each other for ever, or could under another schedule."},
    {"false-sharing", NULL, "Parallel strands keep using different bytes of one cache line."},
    {"varying", NULL, "A result depends on the order of locks, or of floating-point operations."},
    {"heap-buffer-overflow", "memory", "An access lies outside its block of the heap."},
    {"stack-buffer-overflow", "memory", "An access lies outside its local variable."},
    {"global-buffer-overflow", "memory", "An access lies outside its global or static variable."},
    {"out-of-bounds", "memory", "An index lies outside its array."},
    {"use-after-free", "memory", "A block of the heap is used after it was freed."},
    {"use-after-return", "memory", "A local variable is used after its function returned."},
    {"use-after-scope", "memory", "A local variable is used after its block ended."},
    {"double-free", "memory", "A block of the heap is freed twice."},
    {"invalid-free", "memory", "What is freed did not come from the matching allocator."},
    {"negative-size", "memory", "A size that is given to the C library is negative."},
    {"overlap", "memory", "The source and the destination of a copy overlap."},
    {"null-dereference", "memory", "A null pointer is followed."},
    {"invalid-access", "memory", "An access goes to memory that the program may not use."},
    {"stack-overflow", "memory", "The stack ran out."},
    {"leak", "memory", "A block of the heap is neither freed nor reachable at the end."},
    {"undefined-behavior", "memory", "An operation has no defined result."},
    {0},
};

const Rule *rule_find(const char *name) {
    for (const Rule *rule = rules; rule->name; rule++)
        if (strcmp(rule->name, name) == 0)
            return rule;
    return NULL;
}

static bool spells(const char *word, size_t length, const char *name) {
    size_t wanted = name ? strlen(name) : 0;
    return name && (length == wanted || (length == wanted + 1 && word[wanted] == 's')) &&
           strncasecmp(word, name, wanted) == 0;
}

const char *rule_recognize(const char *word, size_t length) {
    for (const Rule *rule = rules; rule->name; rule++) {
        if (spells(word, length, rule->name))
            return rule->name;
        if (spells(word, length, rule->group))
            return rule->group;
    }
    return NULL;
}

const char *rule_guess(const char *word) {
    Spelling guess = {.word = word};
    for (const Rule *rule = rules; rule->name; rule++) {
        spelling_consider(&guess, rule->name);
        if (rule->group)
            spelling_consider(&guess, rule->group);
    }
    return guess.best;
}
