// The command line of the commands that build and run a target.
#pragma once

#include "project/limits.h"
#include "project/target.h"

#define OPTIONS_USAGE "[OPTIONS] [SOURCES-AND-COMPILER-FLAGS] [-- PROGRAM-ARGUMENTS]"

typedef struct {
    bool help, json;
    bool sarif; // the JSON is SARIF
    bool local, verbose;
    bool no_remote;  // `remote` is ignored, but not `slurm`
    bool events;     // speak to another Heddle, as in project/events.h, and stop when it has gone
    bool background; // at low priority
    unsigned cores;  // this and each limit: 0 if not given
    Limits limits;
    const char *host;   // one of the lab's, to run on
    const char *html;   // the file for a report
    const char *rubric; // the instructor's heddle.yaml
    const char *launcher;
    bool has_window, ignores_baseline, keeps_marks;
    Arguments tools, targets, datasets, only, except;
    Arguments switches;  // NAME=on or NAME=off
    Arguments forwarded; // the options that a remote Heddle needs
    ToolSettings settings;
    Target target;
} Options;

// Reads to the end even after a mistake, so that a later --json still decides how it is told.
void options_parse(Options *options, const char *command, int count, char **arguments,
                   Failure *failure);
void options_print_help(const char *command);
// The same, for a command that takes no sources.
void options_print_own_help(const char *command);
void options_free(Options *options);
