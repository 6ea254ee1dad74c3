// JSON values from text that may hold any bytes. jansson refuses invalid UTF-8, which paths, source
// lines and compilers' messages can all contain.
#pragma once

#include "base/arena.h"
#include "base/diagnostic.h"
#include "base/text.h"

#include <jansson.h>
#include <stdint.h>

// Each invalid byte becomes U+FFFD. NULL gives JSON's null.
json_t *json_text(const char *string);
// Any bytes at all, for json_get_bytes to give back: each is the character of its number.
json_t *json_bytes(const char *bytes, size_t length);
// Sets "file" and "line", and "column" when it is known. Returns `object`.
json_t *json_set_place(json_t *object, Place place);

void json_set_count(json_t *object, const char *name, uint64_t count);
// As a string of JSON, which is one of YAML too.
const char *json_quote(const char *string, Arena *arena);

// These read a field of an object. One that is missing, or of another type, is empty, 0 or false.
const char *json_get_text(const json_t *object, const char *name);
void json_get_bytes(const json_t *object, const char *name, Text *bytes);
double json_get_number(const json_t *object, const char *name);
bool json_get_flag(const json_t *object, const char *name);
bool json_says(const json_t *object, const char *name, const char *text);
Place json_get_place(const json_t *object, Arena *arena);

// `item` is each element in turn of what may be no array at all.
#define JSON_EACH(item, array)                                                                     \
    for (json_t *item##_list = (array), *item = NULL; item##_list; item##_list = NULL)             \
        for (size_t item##_index = 0; (item = json_array_get(item##_list, item##_index));          \
             item##_index++)
