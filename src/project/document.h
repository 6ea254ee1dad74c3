// The JSON document for an analysis, the same for every face.
#pragma once

#include "project/analysis.h"

json_t *document_from_trial(const Trial *trial);
// A tool's own document; or for a shared report, one field for each tool. `refusal` is the failure
// that kept the analysis from starting, if its kind is not FAILURE_NONE.
json_t *document_from_analysis(const Analysis *analysis, const Failure *refusal);
