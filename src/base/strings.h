// Small questions about strings, for code that scans text or puts things into words.
#pragma once

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline bool string_starts(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

// Whether so many bytes are one of `choices`, which are separated by spaces.
bool string_is_among(const char *bytes, size_t length, const char *choices);

// Whether gcc and clang allow a byte in an identifier.
static inline bool is_identifier_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte & 0x80;
}

// The ending of a regular noun, as in ("%u run%s", runs, plural(runs)).
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}
