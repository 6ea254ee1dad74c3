// A trial's whole result as JSON, to cross from one process to another. docs/engine.md describes
// it.
#pragma once

#include "project/analysis.h"

// `failure` is the trial's own, or why it never started.
json_t *result_to_json(const Trial *trial, const Failure *failure);
// Fills an empty result with what the text report and SARIF need.
void result_from_json(Result *result, const json_t *object);
