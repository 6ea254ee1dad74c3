// A trace's summary, or its program's outline, as findings, figures and tables.
#pragma once

#include "tools/result.h"

// Both take the JSON.
void present_summary(Result *result, json_t *summary, bool all);
void present_outline(Result *result, json_t *outline);
