// Turns what the race checker found into findings for people, and the same as JSON. Each adds its
// findings to the result, and returns the JSON.
#pragma once

#include "tools/race/races.h"

json_t *race_report(Result *result, const Race *race, Sources *sources);
json_t *deadlock_report(Result *result, const Deadlock *deadlock, Sources *sources);
json_t *sharing_report(Result *result, const Sharing *sharing, Sources *sources);
json_t *variation_report(Result *result, const Variation *variation, Sources *sources);

// `in_full`: with its callers and its iteration.
json_t *access_json(const Access *access, bool in_full);
// A place, or null.
json_t *declared_json(const Subject *subject);
// {"file", "line", "kind"}.
json_t *construct_json(const Construct *construct);
