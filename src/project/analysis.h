// Puts a program through some tools: builds it for all of them at once, then runs it for each in
// turn, since two runs at once could spoil each other's files. The first failure ends it.
#pragma once

#include "project/config/config.h"
#include "project/job.h"
#include "project/target.h"
#include "tools/tool.h"

typedef struct Analysis Analysis;
typedef struct Workshop Workshop;

// One tool's part.
typedef struct {
    const Tool *tool;
    const char *name; // the tool's, or that which the user gave it
    bool ran;         // if not, the result is empty
    Result result;
    Failure failure;
    const char *purpose;  // of its latest run
    const char *snapshot; // the folder whose files it saw, if that is not the current one

    // For the analysis and its workshop.
    Analysis *analysis;
    Job *job;
    Limits limits;
    ToolSettings settings;
    const char *records;
    const char *build_variable; // or NULL
    const char *marked_window;  // the loop or region whose passes the build marks; or NULL
    const char *extent;         // what was analysed of the runs that were partial, in words
    bool has_plain_build;
    Rerun rerun;
    LIST(const Case *) cases; // to run in turn, if the project has targets
    size_t turn;              // among those
    json_t *origins;          // for each fault, the case in which it was first seen
    bool is_glanced_at;       // its records are being read before its last run has ended
    bool is_cut;              // its window has closed, in the run in progress
    bool was_cut;             // in any run
    bool is_partial;          // some run was cut, or skipped its start
    bool has_gap;             // it succeeded, but a warning tells of code that went unchecked
    bool must_build_again;    // set by the workshop, at the end of a build
    int output_error;         // an errno value, if the output that it reads could not be kept
    Text warnings;
    void *state, *bench; // the tool's and the workshop's
} Trial;

typedef enum {
    STAGE_BUILDING,
    STAGE_BUILT, // the build log is complete; also after a failure
    STAGE_RUNNING,
    STAGE_FOUND, // the run goes on, and the trial's result has what is known so far
    STAGE_DONE,
} Stage;

struct Analysis {
    // Set by the caller.
    const Config *config;
    const Target *target; // examined; or with no sources, for the config's program
    Limits limits;        // for each run; 0: the config's, or the usual
    unsigned cores;       // of the machine that predictions are for; 0 likewise
    ToolSettings settings;
    int input;    // the descriptor that each run of a target's sources reads alike; -1 for none
    bool color;   // in the compiler's messages
    bool verbose; // the log of a build that succeeds has more than its warnings
    bool builds_only;
    bool keeps_marks;            // for a baseline
    bool needs_exact_figures;    // a profile's window in seconds does not hold
    bool has_window;             // the settings' holds, and not the config's
    Arguments targets, datasets; // to run; none: all
    const char *launcher;        // words to go before a target's program, such as mpirun; or NULL
    const char *private_folder;  // if it is not to be the project's own
    void *context;
    // `trial` is the one that is running or about to, or NULL.
    void (*on_stage)(Analysis *analysis, Stage stage, const Trial *trial);
    // Only the first run's output is passed on, since the others repeat it.
    void (*on_output)(Analysis *analysis, Stream stream, const char *bytes, size_t length);

    LIST(Trial) trials;
    unsigned runs;  // that have been started
    Text build_log; // what the build said, once, although it said it for each tool

    // For the analysis and its workshop.
    const Workshop *workshop;
    uv_loop_t *loop;
    Scratch scratch;
    Arena arena;
    size_t builds_left;
    bool is_cancelled;
    uv_timer_t *window_timer, *glance_timer; // while a run goes on
    uint64_t glanced_bytes;
};

// `name` must outlast the analysis.
void analysis_add_tool(Analysis *analysis, const Tool *tool, const char *name);
// If this succeeds, the loop must run until STAGE_DONE. If not, a trial may hold the failure.
bool analysis_start(Analysis *analysis, uv_loop_t *loop, Failure *failure);
// What has been found so far is kept, and STAGE_DONE still comes.
void analysis_cancel(Analysis *analysis);
// The trial that failed, or NULL.
const Trial *analysis_failed_trial(const Analysis *analysis);
void analysis_free(Analysis *analysis);
