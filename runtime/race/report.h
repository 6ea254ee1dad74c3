// Records what the run finds: races, the constructs that it reached, and where it was stopped.
#pragma once

#include "race/history.h"
#include "race/paths.h"

void report_start(void);
void report_reached(const Site *site);
void report_thread(Path fork);
// Two iterations on one thread have met in storage that may or may not be its own.
void report_doubt(void);
// These add a SITE and an OBJECT to the record being built. NULL stands for a thread's start.
void report_site(const Site *site);
void report_object(uintptr_t address);
// `later` is the running strand's, and `interval` holds `earlier`.
void report_race(uintptr_t address, Access earlier, Access later, const Interval *interval);
