#include "base/arguments.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

void arguments_add_array(Arguments *list, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        LIST_ADD(list, words[i]);
}

void arguments_add_list(Arguments *list, const char *const *words) {
    for (; words && *words; words++)
        LIST_ADD(list, *words);
}

void arguments_add_all(Arguments *list, const Arguments *more) {
    arguments_add_array(list, more->items, more->count);
}

void arguments_add_once(Arguments *list, const char *word) {
    if (!arguments_have(list, word))
        LIST_ADD(list, word);
}

bool arguments_have(const Arguments *list, const char *word) {
    LIST_EACH (each, list)
        if (strcmp(*each, word) == 0)
            return true;
    return false;
}

static int compare_words(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void arguments_sort(Arguments *list) {
    LIST_SORT(list, compare_words);
}

// Returns where the word ends.
static const char *read_word(const char *at, Text *word) {
    for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && at[1])
            text_add_char(word, *++at);
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            text_add_char(word, *at);
    }
    return at;
}

void arguments_split(Arguments *list, const char *line, Arena *arena) {
    while (*line) {
        if (isspace((unsigned char)*line)) {
            line++;
            continue;
        }
        Text word = {0};
        line = read_word(line, &word);
        LIST_ADD(list, arena_adopt_text(arena, &word));
    }
}

static bool needs_quotes(const char *word) {
    for (const char *at = word; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("+,-./:=@_%", *at))
            return true;
    return !*word;
}

// A backslash stands outside the quotes, since a shell and a compiler differ on it inside them.
static void add_quoted(Text *line, const char *word) {
    text_add_char(line, '\'');
    for (; *word; word++) {
        if (*word == '\'' || *word == '\\')
            text_print(line, "'\\%c'", *word);
        else
            text_add_char(line, *word);
    }
    text_add_char(line, '\'');
}

void arguments_quote(const Arguments *list, Text *line) {
    LIST_EACH (word, list) {
        if (word != list->items)
            text_add_char(line, ' ');
        if (needs_quotes(*word))
            add_quoted(line, *word);
        else
            text_add(line, *word);
    }
}

const char *arguments_to_line(const Arguments *list, Arena *arena) {
    Text line = {0};
    arguments_quote(list, &line);
    return arena_adopt_text(arena, &line);
}

const char *arguments_quote_word(const char *word, Arena *arena) {
    return arguments_to_line(&(Arguments){&word, 1, 1}, arena);
}
