// On request, records what can make a race-free program's result vary: a write under a lock to what
// a parallel section wrote, and floating-point reductions. Whether two writes commute is left to
// whoever has the source.
#pragma once

#include "race/sections.h"

extern PRIVATE bool varying_is_wanted;

void varying_start(void);
// An access under a lock. It must come before sections_hear, which may order the two sections.
void varying_hear(const Touch *touch);
// The running thread is about to give back a lock.
void varying_end_section(void);
