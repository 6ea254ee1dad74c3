// All that is recorded to explain a variant's times: its setup.
#pragma once

#include "lab/task/entrant.h"

json_t *facts_of_run(Entrant *entrant, const JobOptions *job, const char *pinning);
// The columns of the table `setups`, with the "places" of those timings, and their files' "texts".
json_t *facts_of_setup(Entrant *entrant, json_t *timings);
// Of the sources and makefiles among those files. The caller frees it.
char *facts_digest(const Tree *tree);
