// What the user sees while an analysis goes on: a line of progress, the compiler's messages and the
// program's own output.
#pragma once

#include "project/job.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    bool terminal;
    bool used;     // something has been shown on it
    bool mid_line; // and did not end in a newline
    Text held;     // the start of a character whose rest has yet to come
} Outlet;

typedef struct {
    Outlet output, errors;
    bool json; // standard output is kept for the JSON
    bool progress_shown;
} Console;

void console_open(Console *console, bool json);
// Shown escaped, on a terminal only, until anything else is.
void console_show_progress(Console *console, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void console_show_build_log(Console *console, const char *log);
void console_show_output(Console *console, Stream stream, const char *bytes, size_t length);
// Ends the last line. Returns whether a report on standard output would follow other text.
bool console_close(Console *console);
