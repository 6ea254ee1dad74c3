// Builds sensors into preprocessed C, and adds its outline for the recorder to find.
#pragma once

#include "front/front.h"

// Which to build in, as the rules of runtime/trace/rules.h.
#define SENSORS_VARIABLE "HEDDLE_SENSORS"

// `text` ends in a NUL at `length`. No token changes its line. `listing` gets a line for each
// function and loop, with tabs between its name, first line, last line and file.
void sensors_add(const char *text, size_t length, Dialect dialect, const char *rules, Text *marked,
                 Text *listing);
