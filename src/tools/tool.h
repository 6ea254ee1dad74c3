// What a tool gives to the rest of Heddle: how to build and run a program for it, and how to turn
// the raw records of that run into a result. A tool is a folder NAME here that defines
// `const Tool NAME_tool`; the table picks it up by itself.
//
// The program is built by `heddle cc --heddle-tool=NAME` and runs with
// HEDDLE_RECORDS set to an absolute path in a private folder. Nothing is at that path yet: the
// tool's runtime writes its records there. A run that passes a limit is sent SIGTERM, and SIGKILL
// a second later.
#pragma once

#include "base/arguments.h"
#include "tools/result.h"
#include "tools/suppress.h"

#include <stdint.h>

#define TOOL_RECORDS_VARIABLE "HEDDLE_RECORDS"
#define TOOL_ERRORS_SUFFIX ".errors"
// Asks the race runtime for the results that can vary.
#define TOOL_VARYING_SETTING "HEDDLE_VARYING=1"

// How to trace. Whatever is zero has not been said.
typedef struct {
    const char *file, *export; // to write
    const char *title;
    // Rules, as in runtime/trace/rules.h: the sensors to build in, and those that start switched
    // off.
    const char *built, *switched;
    Arguments sensors, off; // the patterns that the user gave
    Arguments companions;
    unsigned copies;
    uint64_t buffer, disk;
    double last;
    enum {
        POLICY_UNSAID,
        POLICY_COMPLETE,
        POLICY_DROP
    } policy;
    bool compensates, lists_outline;
    bool is_shelved; // the file is among the project's own, and the user did not name it
} TraceSettings;

// The part of a run to analyse: see runtime/window/format.h. A zeroed one is all of it.
typedef struct {
    double seconds;
    const char *name;     // of a loop or a region
    unsigned first, last; // its passes, from 1; 0 if they have not been said
} RunWindow;

// What the user asked of the tools.
typedef struct {
    bool brief;                       // the report is shared with other tools
    bool all;                         // leave no row out
    bool once;                        // do not run the program again
    bool in_time;                     // profile with a clock
    bool lists_varying;               // results that can vary without a race
    unsigned runs;                    // on each number of workers; 0: the tool's choice
    LIST(unsigned) workers;           // to run on; none: the tool's choice
    const char *csv, *svg;            // files to write, or NULL
    Arguments what_if;                // places, as FILE:LINE
    const char *sources, *arguments;  // the program's, each list quoted as for a shell
    const Suppressions *suppressions; // or NULL
    Arguments own_sources;            // the names, without folders, of a project's source files
    bool forgets;    // nothing is compared with earlier runs, or kept for later ones
    unsigned inputs; // that the records are of, if there are several
    RunWindow window;
    TraceSettings trace;
} ToolSettings;

// What a run took, with all its threads and the children that it waited for.
typedef struct {
    double seconds, user_seconds, system_seconds;
    double memory; // the most that was resident, in bytes
} RunCost;

// How a tool asks for one more run, with the same input. That run's output is not shown.
typedef struct {
    const char *purpose;        // as in "running for ..."; NULL if no run is wanted
    const char *environment[6]; // NAME=VALUE, ending in NULL
    bool plain;                 // of the program built for no tool
    bool optional;              // if it fails, the tool still has an answer
} Rerun;

// Finds the user's file that a command meant by a path. The answer lives in `arena`.
typedef struct {
    const char *(*find)(void *context, const char *path, Arena *arena);
    void *context;
} Locator;

// What a run left behind.
typedef struct {
    const char *records; // may be missing, or cut short
    bool finished;       // the program ended by itself, with status 0; or its window closed
    unsigned cores;      // of the machine that predictions are for
    const ToolSettings *settings;
    RunCost cost;
    Locator locator;
    const char *format; // of its output, if the tool reads that and the user has said
    Rerun *rerun;       // zeroed, for the tool to fill; its strings must last until the next `read`
    void **state;       // the tool's, from one run to the next; NULL at first
} ToolRun;

typedef struct {
    const char *name; // of the command, the --heddle-tool row and the field in check's JSON

    const char *instrument; // the --heddle-tool row, if that is another tool's

    // It runs a command of the user's, and its records are what that prints: standard output at the
    // path, and standard error at the same with TOOL_ERRORS_SUFFIX.
    bool reads_output;
    bool by_request; // it does not run at every save, unless heddle.yaml says so
    // Its records are faults that add up. So it can read them while the program runs, and read
    // those of several runs as one.
    bool gathers;
    bool has_windows;
    // Both lists end in NULL, and may be NULL.
    const char *const *default_flags; // go before the user's compiler flags, which override them
    const char *const *environment;   // NAME=VALUE, added for the run

    // Adds each NAME=VALUE that depends on what the user asked. A rerun may override them. May be
    // NULL.
    void (*add_variables)(const ToolSettings *settings, unsigned cores, Arena *arena,
                          Arguments *variables);

    // NAME=VALUE for the build, which is done again if that changes. May be NULL.
    const char *(*build_variable)(const ToolSettings *settings, Arena *arena);
    // Adds the words after `heddle` of a command that starts the program, whose file and arguments
    // follow them. A tool that has this needs no build of its own, and so takes an executable too.
    void (*add_launcher)(const ToolSettings *settings, const char *records, Arena *arena,
                         Arguments *words);

    // Fills an empty result. It is called after a failed run too, and then keeps what was found so
    // far, but must not give comfort ("no races") or figures that only a finished run can back.
    void (*read)(const ToolRun *run, Result *result);
    // Set by a tool that asks for more runs. `read` then gets the same result after each of them.
    void (*free_state)(void *state);
} Tool;

// Ends in NULL.
extern const Tool *const tool_table[];

// NULL if there is no such tool.
const Tool *tool_find(const char *name);
