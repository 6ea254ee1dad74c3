// The requests that are about one file, which is the tracker's focus. Each function returns the
// result, or NULL if the parameters are wrong.
#pragma once

#include "lsp/tracker.h"

json_t *answer_inlay_hints(Tracker *tracker, const json_t *params);
json_t *answer_code_lenses(Tracker *tracker, const json_t *params);
json_t *answer_hover(Tracker *tracker, const json_t *params);
json_t *answer_code_actions(Tracker *tracker, const json_t *params);
