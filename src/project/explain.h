// Puts into words how a job ended, with what to try.
#pragma once

#include "project/failure.h"
#include "project/limits.h"

// Both leave the failure alone if the job succeeded.
void explain_build(Ending end, const Limits *limits, Failure *failure);
// `subject` is what ran. A project's limits are raised in its heddle.yaml.
void explain_run(const char *subject, Ending end, const Limits *limits, bool in_project,
                 Failure *failure);
// The signal of a crash that a shell reports in this standard error; or 0.
int explain_find_crash(const char *errors);
