// A command line, word by word. The list does not own its words.
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "base/text.h"

#include <stdbool.h>

typedef LIST(const char *) Arguments;

// ARGUMENTS_ADD(&command, "-o", path);
#define ARGUMENTS_ADD(list, ...)                                                                   \
    arguments_add_array(list, (const char *const[]){__VA_ARGS__},                                  \
                        COUNT_OF(((const char *const[]){__VA_ARGS__})))

void arguments_add_array(Arguments *list, const char *const *words, size_t count);
// `words` ends in NULL, or is NULL.
void arguments_add_list(Arguments *list, const char *const *words);
void arguments_add_all(Arguments *list, const Arguments *more);
void arguments_add_once(Arguments *list, const char *word);
bool arguments_have(const Arguments *list, const char *word);
void arguments_sort(Arguments *list);

// Splits at white space, with quotes and backslashes read as in a compiler's response file.
void arguments_split(Arguments *list, const char *line, Arena *arena);
// Joins with spaces, quoted so that a shell, or arguments_split, gives the same words back.
void arguments_quote(const Arguments *list, Text *line);
// The same, in an arena.
const char *arguments_to_line(const Arguments *list, Arena *arena);
const char *arguments_quote_word(const char *word, Arena *arena);
