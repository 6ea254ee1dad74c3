#include "cc/instrument.h"

#include "base/diagnostic_print.h"
#include "base/strings.h"
#include "instruments.h"
#include "window/format.h"

#include <string.h>

// The build defines INSTRUMENTS as ROW(NAME) for each file instrument_NAME.c.
#define ROW(name) extern const Instrument instrument_##name;
INSTRUMENTS
#undef ROW

#define ROW(name) &instrument_##name,
static const Instrument *const rows[] = {INSTRUMENTS NULL};
#undef ROW

bool instrument_upsets_sanitizer(const char *option) {
    static const char *const whole[] = {"-s", "-Wl,-s", "-Wl,--strip-all", "-static",
                                        "-static-pie"};
    static const char *const prefixes[] = {
        "-flto",         "-fsanitize",        "-fno-sanitize",
        "-gsplit-dwarf", "-ffile-prefix-map", "-fdebug-prefix-map"};
    for (size_t i = 0; i < COUNT_OF(whole); i++)
        if (strcmp(option, whole[i]) == 0)
            return true;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (string_starts(option, prefixes[i]))
            return true;
    return false;
}

const char *instrument_window(const Instrument *tool) {
    const char *window = tool && tool->has_windows ? getenv(WINDOW_VARIABLE) : NULL;
    return window && *window ? window : NULL;
}

const Instrument *instrument_find(const char *name) {
    for (const Instrument *const *row = rows; *row; row++)
        if (strcmp((*row)->name, name) == 0)
            return *row;
    Text names = {0};
    for (const Instrument *const *row = rows; *row; row++)
        text_print(&names, "%s%s", row == rows ? "" : ", ", (*row)->name);
    print_error("there is no tool '%s' to build for; the tools are: %s", name, text_string(&names));
    text_free(&names);
    return NULL;
}
