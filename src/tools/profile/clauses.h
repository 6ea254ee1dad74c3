// Advice that comes down to a clause of an OpenMP directive.
#pragma once

#include "tools/profile/advice.h"

// Adds a `nowait` for the site, and a `reduction` for each critical section in it, if they are
// open.
void clauses_propose(Study *study, const ProfileSite *site, Proposals *proposals);
// Each of these completes a proposal with its clause, if it has one. They may change its fault.
void clauses_even_out(Study *study, Advice *advice);
void clauses_coarsen(Study *study, Advice *advice);
void clauses_collapse(Study *study, Advice *advice);
