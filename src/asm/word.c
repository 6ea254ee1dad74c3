// Scanning over stretches of text that do not end in a NUL.
#include "asm/word.h"

#include "base/strings.h"

#include <ctype.h>
#include <string.h>

bool word_is(Word word, const char *string) {
    return word.length == strlen(string) && word_starts(word, string);
}

bool word_starts(Word word, const char *prefix) {
    size_t length = strlen(prefix);
    return word.length >= length && (!length || memcmp(word.start, prefix, length) == 0);
}

bool word_contains(Word word, const char *part) {
    return word_before(word, part).length < word.length;
}

bool word_among(Word word, const char *choices) {
    return string_is_among(word.start, word.length, choices);
}

int word_compare(Word left, Word right) {
    if (left.length != right.length)
        return left.length < right.length ? -1 : 1;
    return left.length ? memcmp(left.start, right.start, left.length) : 0;
}

Word word_skip(Word word, size_t count) {
    if (count > word.length)
        count = word.length;
    return count ? (Word){word.start + count, word.length - count} : word;
}

Word word_trim(Word word) {
    while (word.length && isspace((unsigned char)word.start[0]))
        word = word_skip(word, 1);
    while (word.length && isspace((unsigned char)word.start[word.length - 1]))
        word.length--;
    return word;
}

Word word_before(Word word, const char *stop) {
    const char *found = word.length ? memmem(word.start, word.length, stop, strlen(stop)) : NULL;
    return found ? (Word){word.start, (size_t)(found - word.start)} : word;
}

Word word_take_line(Word *rest) {
    Word line = word_before(*rest, "\n");
    *rest = word_skip(*rest, line.length + 1);
    return line;
}

static bool is_name_byte(char byte) {
    return is_identifier_byte(byte) || byte == '.';
}

static Word take_quoted(Word *rest) {
    size_t end = 1;
    while (end < rest->length && rest->start[end] != '"')
        end += rest->start[end] == '\\' && end + 1 < rest->length ? 2 : 1;
    Word inside = {rest->start + 1, end - 1};
    *rest = word_skip(*rest, end + 1);
    return inside;
}

Word word_take_name(Word *rest) {
    while (rest->length && strchr(" \t,;", rest->start[0]))
        *rest = word_skip(*rest, 1);
    if (word_starts(*rest, "\""))
        return take_quoted(rest);
    Word name = {rest->start, 0};
    while (name.length < rest->length && is_name_byte(rest->start[name.length]))
        name.length++;
    *rest = word_skip(*rest, name.length);
    return name;
}

Word word_find_name(Word *rest) {
    // A leading dollar marks an immediate, as in $.L5.
    while (rest->length && (!is_name_byte(rest->start[0]) || rest->start[0] == '$'))
        *rest = word_skip(*rest, 1);
    return word_take_name(rest);
}

unsigned word_take_number(Word *rest) {
    Word digits = word_take_name(rest);
    unsigned number = 0;
    for (size_t i = 0; i < digits.length && isdigit((unsigned char)digits.start[i]); i++)
        number = 10 * number + (unsigned)(digits.start[i] - '0');
    return number;
}
