// Reads another tool's SARIF 2.1.0.
#pragma once

#include "tools/tool.h"

// Adds the results of each log that starts on a line of the output. Returns false if there is none.
bool sarif_read(const Text *output, Locator locator, Result *result, size_t *left_out);
