// Macros in grain-size pragmas, which the host's preprocessor leaves as they were written.
#pragma once

#include "cc/driver.h"

// Whether a grain-size pragma in preprocessed text holds an identifier.
bool grainsize_has_names(const Text *text);
// Expands the macros in each such pragma of `text`, which is `input` preprocessed. Returns false
// after an error, which has been shown.
bool grainsize_expand(Driver *driver, const Input *input, Text *text);
// The same for the clauses of each `#pragma simd`.
bool grainsize_expand_simd(Driver *driver, const Input *input, Text *text);
