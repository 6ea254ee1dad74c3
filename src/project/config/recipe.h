// The values that several parts of heddle.yaml share.
#pragma once

#include "base/arguments.h"
#include "base/diagnostic.h"
#include "project/limits.h"
#include "tools/tool.h"

// A value, and where it is written, for the message if it turns out wrong. A zeroed one is not set.
typedef struct {
    const char *text;
    Place place;
} Setting;

typedef LIST(Setting) Settings;

// How to build and run the program. It borrows its lists from the config.
typedef struct {
    Setting build, run;   // commands for the shell
    Settings sources;     // patterns, in place of `build`
    Setting cflags, args; // words for the shell
    Setting setup, input, folder;
    Arguments environment; // NAME=VALUE
    Limits limits;         // 0: not set
    RunWindow window;
} Recipe;

// A target on one of its datasets.
typedef struct {
    const char *target, *dataset;             // the second is NULL if the target lists none
    Recipe recipe;                            // with the project's own variables alone
    Arguments build_variables, run_variables; // the target's; and those with the dataset's
} Case;

typedef struct {
    Setting host, folder;
    Setting ssh, heddle; // the commands here and there, if they are not the usual ones
} RemoteConfig;
