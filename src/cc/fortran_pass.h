// One run of gfortran on one source: its options, and where its modules go.
#pragma once

#include "cc/driver.h"

typedef struct {
    const char *words[2]; // the stage, and perhaps one more option
    const char *output;   // or NULL
    const char *marked;   // a file that takes the source's place; or NULL
} FortranPass;

// What it prints is captured.
void fortran_pass_start(Driver *driver, const Input *input, FortranPass pass, Process *process);
