// Messages about a place in the user's source, collected as data.
#pragma once

#include "base/list.h"

#include <stdarg.h>
#include <stdbool.h>

typedef struct {
    const char *file; // NULL: the message is about no file
    unsigned line;    // from 1; 0 if unknown
    unsigned column;  // in bytes, from 1; 0 if unknown
} Place;

typedef enum {
    LEVEL_NOTE,
    LEVEL_WARNING,
    LEVEL_ERROR,
} Level;

// "note", "warning" or "error"
const char *level_name(Level level);

// Owns its strings.
typedef struct {
    Level level;
    Place place;
    char *message;
    const char *option; // the name after -W that controls it, a literal; or NULL
} Diagnostic;

typedef LIST(Diagnostic) Diagnostics;

// The result is valid until the next one is added.
Diagnostic *diagnostics_add(Diagnostics *list, Level level, Place place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
Diagnostic *diagnostics_vadd(Diagnostics *list, Level level, Place place, const char *format,
                             va_list arguments) __attribute__((format(printf, 4, 0)));
bool diagnostics_have_error(const Diagnostics *list);
void diagnostics_free(Diagnostics *list);
