// How a program is built for an analysis tool. `heddle cc --heddle-tool=NAME`, or HEDDLE_TOOL=NAME
// in the environment, selects a row. The driver then defines __HEDDLE_EVENTS__, lowers Cilk to
// events, instruments every C and C++ file, and links the row's archives in place of the scheduler.
//
// A file src/cc/instrument_NAME.c that defines `const Instrument instrument_NAME` is a row: the
// build finds it by its name.
#pragma once

#include "base/arguments.h"
#include "base/diagnostic.h"
#include "cc/host.h"

typedef struct {
    Host *host;
    const Arguments *user_options; // all but the inputs and the output
    const char *library_folder;    // lib/heddle
    bool shared;                   // the link makes a shared library
    Arena *arena;                  // for words that are not literals
} InstrumentContext;

// Any member but the name may be NULL.
typedef struct {
    const char *name;
    bool serial;      // builds Cilk as its serial elision, and not as events
    bool is_parallel; // builds Cilk for the scheduler, and adds sensors (front/sensors.h)

    // Its runtime takes OpenMP's place, and wants the marks of heddle/openmp.h.
    bool marks_openmp;
    bool cuts_openmp_loops; // the marks are the profiler's
    // It must see every access (front/expose.h), and where each iteration begins.
    bool checks_races;
    bool has_windows; // its runtime counts passes (front/passes.h)
    bool finds_leaks; // as the process ends

    // Says whether one of the user's options must be kept from the host, such as -flto.
    bool (*drops_option)(const char *option);
    // These follow the user's options, when preprocessing and when compiling, but not when linking.
    void (*add_compile_arguments)(const InstrumentContext *context, Arguments *arguments);
    // Rewrites the host's assembly for one file, which ends in a NUL. Returns false after an error.
    bool (*filter_assembly)(const Text *assembly, Text *filtered, Diagnostics *diagnostics);

    // File names in lib/heddle, ending in NULL. They are linked whole, after the user's inputs,
    // into executables only: a shared library finds the one copy in the program that loads it.
    const char *const *archives;
    const char *const *openmp_archives; // take their place in a link with -fopenmp
    // These come last on the link line.
    void (*add_link_arguments)(const InstrumentContext *context, Arguments *arguments);
} Instrument;

// For a row that uses a sanitizer's hooks: whether an option would lose them, the debug information
// or the stand-in for malloc.
bool instrument_upsets_sanitizer(const char *option);

// The loop or region whose passes this build is to count, or NULL. So may `tool` be.
const char *instrument_window(const Instrument *tool);

// For -fcilktool=cilkscale and -fsanitize=cilk, whose programs report by themselves.
extern const Instrument instrument_cilkscale, instrument_cilksan;

// Returns NULL, having said which there are, if there is no such row.
const Instrument *instrument_find(const char *name);
