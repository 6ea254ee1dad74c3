// Diagnostics as a compiler prints them: `file:line:column: level: text`, the source line and a
// caret. Whatever came from the user is escaped, so it cannot drive the terminal.
#pragma once

#include "base/diagnostic.h"
#include "base/text.h"

#include <stdio.h>

// Whether `stream` is a terminal that takes colour, and NO_COLOR is not set.
bool stream_wants_color(FILE *stream);

// Adds UTF-8 as it is, and control characters (except tab) and stray bytes as `\x1b` and the like.
void text_add_escaped(Text *text, const char *bytes, size_t length);
// The same, but line ends stay.
void text_add_escaped_lines(Text *text, const char *bytes, size_t length);

// Adds the source line at `place`, and a caret if it has a column; nothing if it cannot be read.
void diagnostic_format_excerpt(Text *text, Place place, bool color);
// A message about no file starts with `heddle:`.
void diagnostic_format(Text *text, const Diagnostic *diagnostic, bool color);
// The same for a file that may have changed since. `source` is its text; or NULL, to read it.
void diagnostic_format_with_source(Text *text, const Diagnostic *diagnostic, const char *source,
                                   bool color);

void diagnostics_print(FILE *stream, const Diagnostics *list);
// Prints `heddle: error: ...` on standard error.
void print_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
