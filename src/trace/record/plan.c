#include "trace/record/plan.h"

#include <inttypes.h>
#include <stdio.h>

const char *plan_to_word(const Plan *plan, Arena *arena) {
    Arguments words = {0};
    ARGUMENTS_ADD(&words, plan->path, plan->rules, plan->title,
                  arena_format(arena, "%u %" PRIu64 " %" PRIu64 " %f %d %d", plan->copies,
                               plan->buffer, plan->disk, plan->last, plan->may_drop,
                               plan->wants_outline));
    arguments_add_all(&words, &plan->companions);
    const char *line = arguments_to_line(&words, arena);
    LIST_FREE(&words);
    return line;
}

bool plan_from_word(Plan *plan, const char *word, Arena *arena) {
    Arguments words = {0};
    arguments_split(&words, word, arena);
    bool fine = words.count >= 4;
    if (fine) {
        char *numbers = (char *)words.items[3];
        *plan = (Plan){words.items[0], words.items[1], .title = words.items[2]};
        plan->copies = (unsigned)strtoul(numbers, &numbers, 10);
        plan->buffer = strtoull(numbers, &numbers, 10);
        plan->disk = strtoull(numbers, &numbers, 10);
        plan->last = strtod(numbers, &numbers);
        plan->may_drop = strtoul(numbers, &numbers, 10);
        plan->wants_outline = strtoul(numbers, &numbers, 10);
        arguments_add_array(&plan->companions, words.items + 4, words.count - 4);
    }
    LIST_FREE(&words);
    return fine;
}
