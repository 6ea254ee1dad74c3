// The serial elision: the user's source with the Cilk keywords defined away. `--serial` compiles
// it, and any other build takes its messages from it, so that they speak of what the user wrote.
#pragma once

#include "cc/driver.h"

// What the elision of one file removes, and so which warnings would be false.
typedef struct {
    bool reducers;        // their callbacks may be left unused
    bool grainsize;       // the host does not know the pragma
    bool grainsize_names; // what it mentions may be left unused
} Elision;

// These come after the user's options.
void elision_add_options(Driver *driver, Language language, Elision elision, Arguments *arguments);
// For text that is already preprocessed, where gcc may have put a line marker between _Hyperobject
// and its arguments, so that no macro can remove them.
void elision_erase_reducers(Text *text);
// Starts a pass that makes nothing but the messages for `input`.
void elision_start_check(Driver *driver, const Input *input, Elision elision, Process *pass);
