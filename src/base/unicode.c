#include "base/unicode.h"

#include "base/strings.h"

#include <string.h>

bool unicode_starts_character(char byte) {
    return (byte & 0xC0) != 0x80;
}

// The length that a character's first byte announces.
static size_t announced_length(unsigned char first) {
    return first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
}

size_t unicode_decode(const char *bytes, size_t length, unsigned *code) {
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)bytes[0];
    *code = first;
    if (first < 0x80)
        return 1;
    size_t needed = announced_length(first);
    if (needed == 1 || needed > length || first > 0xF4)
        return 0;
    *code = first & (0x7F >> needed);
    for (size_t i = 1; i < needed; i++) {
        if (unicode_starts_character(bytes[i]))
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3F);
    }
    bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[needed] || *code > 0x10FFFF || is_surrogate ? 0 : needed;
}

size_t unicode_character_length(const char *string) {
    return *string ? unicode_decode(string, strnlen(string, 4), &(unsigned){0}) : 0;
}

size_t unicode_bom_length(const char *string) {
    return string_starts(string, UNICODE_BOM) ? strlen(UNICODE_BOM) : 0;
}

void unicode_add_decoded(Text *text, const char *bytes, size_t length) {
    const unsigned char *raw = (const unsigned char *)bytes;
    size_t copied = 0;
    for (size_t at = 0; at < length;) {
        size_t step = unicode_decode(bytes + at, length - at, &(unsigned){0});
        at += step;
        if (step)
            continue;
        text_add_bytes(text, bytes + copied, at - copied);
        text_add_char(text, (char)(0xC0 | raw[at] >> 6));
        text_add_char(text, (char)(0x80 | (raw[at] & 0x3F)));
        copied = ++at;
    }
    text_add_bytes(text, bytes + copied, length - copied);
}

static size_t units_of(size_t character_length, Encoding encoding) {
    if (encoding == ENCODING_UTF8)
        return character_length;
    return encoding == ENCODING_UTF16 && character_length == 4 ? 2 : 1;
}

size_t unicode_count_units(const char *bytes, size_t length, Encoding encoding) {
    size_t units = 0;
    for (size_t at = 0; at < length; at += announced_length(bytes[at]))
        units += units_of(announced_length(bytes[at]), encoding);
    return units;
}

size_t unicode_skip_units(const char *bytes, size_t length, size_t units, Encoding encoding) {
    size_t at = 0;
    while (at < length) {
        size_t step = announced_length(bytes[at]);
        if (units_of(step, encoding) > units || step > length - at)
            break;
        units -= units_of(step, encoding);
        at += step;
    }
    return at;
}
