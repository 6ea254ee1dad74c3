// What a result of docs/engine.md comes to.
#pragma once

#include <jansson.h>

// NULL if it has none.
const json_t *outcome_failure(const json_t *result);
// A status's `outcome`, `summary` and `finished`.
json_t *outcome_describe(const json_t *result, double finished);
