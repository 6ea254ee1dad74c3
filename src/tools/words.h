// Numbers, rounded to what a reader can use. The strings live in `arena`.
#pragma once

#include "base/arena.h"
#include "base/diagnostic.h"

#include <stdint.h>

// 1,234,567
const char *word_number(Arena *arena, uint64_t number);
// 1,234 and 1.23 million
const char *word_count(Arena *arena, uint64_t count);
// "once", "twice" and "1,234 times"
const char *word_times(Arena *arena, uint64_t count);
// "850 ns" and "4.56 ms"
const char *word_duration(Arena *arena, uint64_t nanoseconds);
// 0.95, 10.4 and 1,234
const char *word_ratio(Arena *arena, double value);
// 1.05 and 10.4
const char *word_gain(Arena *arena, double gain);
// "63%" and "<1%"
const char *word_share(Arena *arena, uint64_t part, uint64_t whole);
// "1 core" and "16 cores"
const char *word_cores(Arena *arena, unsigned cores);
// "this input" and "these 3 inputs"
const char *word_inputs(Arena *arena, unsigned inputs);
const char *word_place(Arena *arena, Place place);
