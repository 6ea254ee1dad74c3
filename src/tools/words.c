#include "tools/words.h"

#include "base/strings.h"

#include <inttypes.h>

const char *word_number(Arena *arena, uint64_t number) {
    if (number < 1000)
        return arena_format(arena, "%" PRIu64, number);
    return arena_format(arena, "%s,%03" PRIu64, word_number(arena, number / 1000), number % 1000);
}

// Three digits, in the first of three scales that is large enough. Each is 1,000 of the last.
static const char *scaled(Arena *arena, double value, const char *const scales[3]) {
    size_t scale = 0;
    for (; value >= 999.5 && scale < 2; scale++)
        value /= 1000;
    int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
    return arena_format(arena, "%.*f %s", decimals, value, scales[scale]);
}

const char *word_count(Arena *arena, uint64_t count) {
    static const char *const scales[] = {"million", "billion", "trillion"};
    return count < 1000000 ? word_number(arena, count) : scaled(arena, (double)count / 1e6, scales);
}

const char *word_times(Arena *arena, uint64_t count) {
    if (count == 1 || count == 2)
        return count == 1 ? "once" : "twice";
    return arena_format(arena, "%s times", word_count(arena, count));
}

const char *word_duration(Arena *arena, uint64_t nanoseconds) {
    static const char *const scales[] = {"µs", "ms", "s"};
    return nanoseconds < 1000 ? arena_format(arena, "%" PRIu64 " ns", nanoseconds)
                              : scaled(arena, (double)nanoseconds / 1e3, scales);
}

const char *word_ratio(Arena *arena, double value) {
    if (value >= 99.95)
        return word_number(arena, (uint64_t)(value + 0.5));
    return arena_format(arena, value < 0.95 ? "%.2f" : "%.1f", value);
}

const char *word_gain(Arena *arena, double gain) {
    return gain < 9.995 ? arena_format(arena, "%.2f", gain) : word_ratio(arena, gain);
}

const char *word_share(Arena *arena, uint64_t part, uint64_t whole) {
    double share = whole ? 100 * (double)part / (double)whole : 0;
    return part && share < 0.5 ? "<1%" : arena_format(arena, "%.0f%%", share > 100 ? 100 : share);
}

const char *word_cores(Arena *arena, unsigned cores) {
    return arena_format(arena, "%u core%s", cores, plural(cores));
}

const char *word_place(Arena *arena, Place place) {
    return arena_format(arena, "%s:%u", place.file, place.line);
}

const char *word_inputs(Arena *arena, unsigned inputs) {
    return inputs > 1 ? arena_format(arena, "these %u inputs", inputs) : "this input";
}
