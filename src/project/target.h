// A program to analyse, as the command line gives it: sources and compiler flags, and arguments.
#pragma once

#include "base/arguments.h"
#include "project/failure.h"

// Borrows its words. A zeroed target is empty.
typedef struct {
    Arguments build;     // inputs and flags, in the user's order
    Arguments arguments; // for the program

    // Set by target_examine.
    Arguments needs;      // flags that the sources need, to follow the user's
    const char *compiler; // a wrapper that they need, where the user has chosen none; or NULL
    bool has_fortran;     // so `heddle fc` builds it. Its sources are put in their modules' order
    char *name;           // of the program: that of its first source, less folder and extension
    char *executable;     // set by target_take_executable
} Target;

bool target_is_source(const char *path);
bool target_is_header(const char *path);
// The name of a program whose first source this is, or is unknown. The caller frees it.
char *target_name_after(const char *source);

// Checks that the inputs can be read and that the flags lead to a program.
bool target_examine(Target *target, Failure *failure);
// The variable that chooses its host compiler.
const char *target_host_variable(const Target *target);
// Returns whether its first word names a program that can be run, here or in PATH.
bool target_take_executable(Target *target);
void target_free(Target *target);
