// Cells of a CSV file, which a spreadsheet may open.
#pragma once

#include "base/text.h"

#include <stdbool.h>

// Whether a spreadsheet would run it.
bool csv_is_formula(const char *string);
// In double quotes. An apostrophe before a formula keeps it from running.
void csv_add_quoted(Text *text, const char *string);
