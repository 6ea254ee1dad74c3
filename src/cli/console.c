// Passes output on as it comes. A file or a pipe gets the program's very bytes; on a terminal,
// control characters are escaped, so that a stray binary cannot wreck it or hide the report.
#include "cli/console.h"

#include "base/diagnostic_print.h"

#include <string.h>
#include <unistd.h>

enum {
    LONGEST_CHARACTER = 4,
};

static void clear_progress(Console *console) {
    if (console->progress_shown)
        fputs("\r\033[K", stderr);
    console->progress_shown = false;
}

void console_open(Console *console, bool json) {
    *console = (Console){
        .output = {.file = stdout, .terminal = isatty(STDOUT_FILENO)},
        .errors = {.file = stderr, .terminal = isatty(STDERR_FILENO)},
        .json = json,
    };
}

void console_show_progress(Console *console, const char *format, ...) {
    // Whatever reads a pipe on standard output may be writing to this terminal too.
    bool alone = console->output.terminal || console->json;
    if (!stream_wants_color(stderr) || !alone || console->output.mid_line ||
        console->errors.mid_line)
        return;
    clear_progress(console);
    Text line = {0}, safe = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&line, format, arguments);
    va_end(arguments);
    text_add_escaped(&safe, text_string(&line), line.length);
    fprintf(stderr, "\033[2m%s...\033[0m", text_string(&safe));
    text_free(&safe);
    text_free(&line);
    console->progress_shown = true;
}

static void put(Outlet *outlet, const char *bytes, size_t length) {
    if (!length)
        return;
    fwrite(bytes, 1, length, outlet->file);
    fflush(outlet->file);
    outlet->used = true;
    outlet->mid_line = bytes[length - 1] != '\n';
}

static void put_escaped(Outlet *outlet, const char *bytes, size_t length) {
    Text safe = {0};
    text_add_escaped_lines(&safe, bytes, length);
    put(outlet, safe.bytes, safe.length);
    text_free(&safe);
}

// How many bytes at the end may be the start of a UTF-8 character that a read has cut in two.
static size_t unfinished_bytes(const Text *text) {
    for (size_t back = 1; back < LONGEST_CHARACTER && back <= text->length; back++) {
        unsigned char byte = (unsigned char)text->bytes[text->length - back];
        if ((byte & 0xC0) != 0x80)
            return byte >= 0xC0 ? back : 0;
    }
    return 0;
}

static void put_on_terminal(Outlet *outlet, const char *bytes, size_t length) {
    Text all = outlet->held;
    outlet->held = (Text){0};
    text_add_bytes(&all, bytes, length);
    size_t held = unfinished_bytes(&all);
    put_escaped(outlet, all.bytes, all.length - held);
    text_add_bytes(&outlet->held, all.bytes + all.length - held, held);
    text_free(&all);
}

void console_show_output(Console *console, Stream stream, const char *bytes, size_t length) {
    clear_progress(console);
    Outlet *outlet =
        stream == STREAM_OUTPUT && !console->json ? &console->output : &console->errors;
    if (outlet->terminal)
        put_on_terminal(outlet, bytes, length);
    else
        put(outlet, bytes, length);
}

void console_show_build_log(Console *console, const char *log) {
    clear_progress(console);
    put(&console->errors, log, strlen(log));
}

static void close_outlet(Outlet *outlet) {
    put_escaped(outlet, text_string(&outlet->held), outlet->held.length);
    text_free(&outlet->held);
    if (outlet->mid_line)
        put(outlet, "\n", 1);
}

bool console_close(Console *console) {
    clear_progress(console);
    close_outlet(&console->output);
    close_outlet(&console->errors);
    return console->output.used || (console->errors.used && console->output.terminal);
}
