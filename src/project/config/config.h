// A project's heddle.yaml. docs/project.md describes the keys.
#pragma once

#include "project/config/lab.h"
#include "project/failure.h"
#include "project/limits.h"
#include "tools/suppress.h"

// When the engine runs a tool.
typedef enum {
    WHEN_SAVE,
    WHEN_MANUAL,   // only when it is asked to
    WHEN_SNAPSHOT, // at a save, unless it is still running for an earlier one
} When;

// As heddle.yaml has it.
const char *when_name(When when);

typedef struct {
    When when;
    SlurmConfig slurm;
} Schedule;

// What the site allows. Each is 0 if there is no cap.
typedef struct {
    unsigned runs;      // at once, on this machine
    const char *folder; // that runs line up at: see project/turn.h
    uint64_t memory;    // for a run
    uint64_t disk;      // for what Heddle keeps for a project
} Caps;

typedef struct {
    const char *name;
    const Tool *tool;
    bool enabled;        // for the engine to run
    const char *format;  // of a custom tool's output, or NULL
    Recipe recipe;       // the project's, with the tool's own keys over it
    TraceSettings trace; // for that tool alone; it borrows its lists
    LIST(Case) cases;    // if there are targets; they live in the config's arena
    Schedule schedule;
} ToolConfig;

// A file that a build sees in place of the project's own.
typedef struct {
    const char *path;   // from the root, and normal
    const char *origin; // absolute; if there is no such file, the build sees none
} Overlay;

typedef LIST(Overlay) Overlays;

// What `heddle grade` holds a submission to.
typedef struct {
    Settings files; // the instructor's, which take the place of the submission's
    bool fails_race, fails_unreached, fails_memory, fails_evasion;
    double most_work, most_span, least_parallelism; // or 0
} Rubric;

// A zeroed config is that of a program with no such file.
typedef struct {
    Arena arena;
    const char *path; // from the current folder; NULL if there is none
    const char *root; // its folder, absolute and without links
    Recipe recipe;
    unsigned cores;                    // or 0
    Arguments inputs, outputs, ignore; // patterns, from the root
    LIST(ToolConfig) tools;            // the built-in ones, and then the user's own
    Schedule schedule;
    double idle_seconds; // before the engine exits; or 0
    Caps caps;
    RemoteConfig remote;
    LabConfig lab;
    Rubric rubric;
    Suppressions suppressions;
    const Overlays *overlays; // or NULL. No key sets them: see project/plain_build.h
} Config;

// Reads the site's file; then the nearest heddle.yaml in the current folder or above, if there is
// one, with the personal file beside it. The place of a failure lives in the config.
bool config_load(Config *config, Failure *failure);
// Reads the site's file and that one alone, as the settings of the project in the current folder.
bool config_load_from(Config *config, const char *path, Failure *failure);
// Reads the baseline beside heddle.yaml, if there is one. (suppressions.c)
bool config_load_baseline(Config *config, Failure *failure);
// NULL if there is no such tool.
const ToolConfig *config_find_tool(const Config *config, const char *name);
// Whether the file says how to build a program for this tool, or the tool needs none.
bool config_can_run(const ToolConfig *tool);
// Fails, with the keys to write.
bool config_refuse_for_no_program(const Config *config, Failure *failure);
void config_free(Config *config);
