#include "base/text.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void text_reserve(Text *text, size_t extra) {
    size_t needed = text->length + extra + 1;
    if (text->bytes && needed <= text->capacity)
        return;
    text->capacity = 2 * needed + 32;
    text->bytes = memory_resize(text->bytes, text->capacity, 1);
}

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    text_reserve(text, length);
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char c) {
    text_add_bytes(text, &c, 1);
}

void text_vprint(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    if (length > 0) {
        text_reserve(text, (size_t)length);
        vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
        text->length += (size_t)length;
    }
    va_end(again);
}

void text_print(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprint(text, format, arguments);
    va_end(arguments);
}

void text_add_file_literal(Text *text, const char *path) {
    text_add_char(text, '"');
    for (; *path; path++)
        text_print(text, strchr("\"\\\n", *path) ? "\\%03o" : "%c", *path);
    text_add_char(text, '"');
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

char *text_release(Text *text) {
    char *bytes = text->bytes ? text->bytes : string_copy("");
    *text = (Text){0};
    return bytes;
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

void text_keep_tail(Text *text, size_t most) {
    if (text->length <= most)
        return;
    const char *end = text->bytes + text->length, *tail = end - most;
    const char *newline = memchr(tail, '\n', most - 1);
    tail = newline ? newline + 1 : tail;
    text->length = (size_t)(end - tail);
    memmove(text->bytes, tail, text->length + 1);
}

void text_replace(Text *text, const char *old, const char *replacement) {
    Text changed = {0};
    const char *rest = text_string(text), *end = rest + text->length;
    for (const char *at; (at = memmem(rest, (size_t)(end - rest), old, strlen(old)));) {
        text_add_bytes(&changed, rest, (size_t)(at - rest));
        text_add(&changed, replacement);
        rest = at + strlen(old);
    }
    text_add_bytes(&changed, rest, (size_t)(end - rest));
    text_free(text);
    *text = changed;
}
