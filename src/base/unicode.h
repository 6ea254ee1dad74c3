// UTF-8 text, measured in the units that an editor counts its columns in.
#pragma once

#include "base/text.h"

#include <stdbool.h>

#define UNICODE_BOM "\xEF\xBB\xBF"

typedef enum {
    ENCODING_UTF16, // the default of language servers
    ENCODING_UTF8,
    ENCODING_UTF32,
} Encoding;

// Of the UNICODE_BOM that a string starts with; or 0.
size_t unicode_bom_length(const char *string);

// Adds UTF-8 as it is, and reads any other byte as Latin-1.
void unicode_add_decoded(Text *text, const char *bytes, size_t length);

// Reads the first character, and returns its length; 0 if it is not UTF-8 in its shortest form.
size_t unicode_decode(const char *bytes, size_t length, unsigned *code);
// Of a string's first character; 0 if that is not UTF-8.
size_t unicode_character_length(const char *string);
bool unicode_starts_character(char byte);
size_t unicode_count_units(const char *bytes, size_t length, Encoding encoding);
// The length in bytes of the whole characters that fit in `units`.
size_t unicode_skip_units(const char *bytes, size_t length, size_t units, Encoding encoding);
