// A growable run of bytes that always ends in a NUL. A zeroed text is empty.
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct {
    char *bytes; // NULL until something is added
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char c);
void text_print(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vprint(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
// In double quotes, as the name of a file in a #line or a line marker.
void text_add_file_literal(Text *text, const char *path);

// Drops all but the last `most` bytes, and cuts between lines if it can.
void text_keep_tail(Text *text, size_t most);
// Replaces each `old`, which is not empty.
void text_replace(Text *text, const char *old, const char *replacement);

// Never NULL. Valid until the text changes.
const char *text_string(const Text *text);
// Hands the bytes to the caller, who frees them, and leaves the text empty.
char *text_release(Text *text);
void text_free(Text *text);
