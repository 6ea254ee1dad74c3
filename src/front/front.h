// The front end as the compiler driver sees it: preprocessed C with Cilk in, preprocessed C out.
#pragma once

#include "base/diagnostic.h"
#include "base/text.h"

typedef enum {
    DIALECT_CILK,  // OpenCilk and Cilk Plus: _Cilk_spawn and its kin
    DIALECT_CILK5, // a .cilk file: spawn, sync, inlet and abort too
} Dialect;

typedef enum {
    LOWER_TO_SCHEDULER, // against heddle/scheduler.h
    LOWER_TO_EVENTS,    // against heddle/events.h: one thread, and a call at each construct
} LowerTarget;

typedef struct {
    Dialect dialect;
    LowerTarget target;
    bool optimizing; // the host will optimise, so code may be arranged for speed over debugging
    bool marks_iterations; // each of a cilk_for calls __heddle_on_iteration
} LowerOptions;

typedef enum {
    LOWER_DONE,
    LOWER_MISUSE,       // Cilk is used wrongly, or a limit was passed: show our messages
    LOWER_SYNTAX_ERROR, // the C is wrong: the host will explain it better, if it agrees
} LowerStatus;

// What a quick scan of preprocessed text finds, outside strings and comments.
typedef struct {
    bool keywords;  // any of Cilk's; if false, a C file needs no lowering
    bool reducers;  // _Hyperobject
    bool grainsize; // the pragma
} CilkUse;

// `text` ends in a NUL at `length`.
CilkUse front_scan(const char *text, size_t length);

// `text` is the host's -E output with heddle/abi.h included first, and ends in a NUL at `length`.
// Macros in grain-size pragmas must have been expanded. The result is compiled as cpp-output.
LowerStatus front_lower(const char *text, size_t length, const LowerOptions *options, Text *lowered,
                        Diagnostics *diagnostics);

// The same for C++, whose text has had <cilk/cilk.h> included. The result needs C++14.
bool front_has_cxx_header(const char *text);
LowerStatus front_lower_cxx(const char *text, size_t length, const LowerOptions *options,
                            Text *lowered, Diagnostics *diagnostics);
