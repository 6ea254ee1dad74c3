// Reads nested JSON that may be of any shape. A path is keys with dots between them, as in
// "range.start".
#pragma once

#include "tools/json.h"

// NULL if there is no such value.
json_t *field(const json_t *object, const char *path);
// NULL if it is not a string.
const char *field_string(const json_t *object, const char *path);
// A number, held between 0 and the protocol's largest integer; 0 if it is something else.
size_t field_index(const json_t *object, const char *path);
