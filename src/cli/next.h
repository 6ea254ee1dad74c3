// Which command an analysis leads to: a serial loop to `loops`, a clean run to `scale` or `lab`, a
// shortfall to `trace`, and a trace to its timeline.
#pragma once

#include "cli/request.h"

// Adds nothing if there is a fault to mend first, or no more to learn.
void next_format(Text *text, Request *call, bool color);
