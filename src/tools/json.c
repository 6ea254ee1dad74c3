// Makes text fit for JSON, and reads fields that may be missing.
#include "tools/json.h"

#include "base/unicode.h"

#include <limits.h>
#include <string.h>

json_t *json_text(const char *string) {
    json_t *value = string ? json_string(string) : json_null();
    if (value || !string)
        return value;
    Text clean = {0};
    while (*string) {
        size_t length = unicode_character_length(string);
        if (length)
            text_add_bytes(&clean, string, length);
        else
            text_add(&clean, "\uFFFD");
        string += length ? length : 1;
    }
    value = json_string(text_string(&clean));
    text_free(&clean);
    return value;
}

json_t *json_set_place(json_t *object, Place place) {
    json_object_set_new(object, "file", json_text(place.file));
    json_object_set_new(object, "line", json_integer(place.line));
    if (place.column)
        json_object_set_new(object, "column", json_integer(place.column));
    return object;
}

void json_set_count(json_t *object, const char *name, uint64_t count) {
    json_object_set_new(object, name, json_integer((json_int_t)count));
}

const char *json_quote(const char *string, Arena *arena) {
    json_t *value = json_text(string);
    char *quoted = json_dumps(value, JSON_ENCODE_ANY);
    json_decref(value);
    return arena_adopt(arena, quoted);
}

json_t *json_bytes(const char *bytes, size_t length) {
    Text text = {0};
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte >= 0x80)
            text_add_char(&text, (char)(0xC0 | byte >> 6));
        text_add_char(&text, (char)(byte >= 0x80 ? byte & 0xBF : byte));
    }
    json_t *value = json_stringn_nocheck(text_string(&text), text.length);
    text_free(&text);
    return value;
}

const char *json_get_text(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

void json_get_bytes(const json_t *object, const char *name, Text *bytes) {
    const unsigned char *at = (const unsigned char *)json_get_text(object, name);
    const unsigned char *end = at + json_string_length(json_object_get(object, name));
    for (; at < end; at += *at < 0x80 ? 1 : 2)
        text_add_char(bytes, (char)(*at < 0x80 ? *at : at[0] << 6 | (at[1] & 0x3F)));
}

double json_get_number(const json_t *object, const char *name) {
    return json_number_value(json_object_get(object, name));
}

bool json_get_flag(const json_t *object, const char *name) {
    return json_is_true(json_object_get(object, name));
}

bool json_says(const json_t *object, const char *name, const char *text) {
    return strcmp(json_get_text(object, name), text) == 0;
}

static unsigned get_count(const json_t *object, const char *name) {
    double number = json_get_number(object, name);
    return number >= 1 && number <= INT_MAX ? (unsigned)number : 0;
}

Place json_get_place(const json_t *object, Arena *arena) {
    const char *file = json_get_text(object, "file");
    return (Place){*file ? arena_string(arena, file) : NULL, get_count(object, "line"),
                   get_count(object, "column")};
}
