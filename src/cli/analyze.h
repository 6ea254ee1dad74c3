// The whole of a command that puts a target through some tools, from its arguments to its status.
#pragma once

#include "cli/command.h"
#include "cli/request.h"

// `tools` are names, ending in NULL.
int analyze(const Command *command, const char *const *tools, int count, char **arguments);

// For a command that does something more with an analysis.
typedef struct {
    void *context;
    // Loads the config and chooses the tools, or sets the refusal.
    void (*load)(Request *call, void *context);
    // Called before the report, unless the analysis was refused or interrupted.
    void (*conclude)(Request *call, void *context);
} Purpose;

int analyze_for(const Purpose *purpose, const Command *command, const char *const *tools, int count,
                char **arguments);
