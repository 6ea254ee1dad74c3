// Adds to YAML as a person would, with its comments and layout left as they are.
#pragma once

#include "base/text.h"

#include <stdbool.h>

// Adds `KEY: VALUE`, which is one line, at the end of the mapping that the keys lead to; they end
// in NULL. Missing mappings are made. Returns false, having changed nothing, if it sees no way.
bool yaml_insert(Text *text, const char *const *keys, const char *entry);
