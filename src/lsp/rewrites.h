// The code action that makes a hot serial loop parallel, from `heddle loops`.
#pragma once

#include "lsp/sites.h"

// Gives the span of the site's file that changes, and its new text, which lives as long as the
// tracker. NULL if it is no serial loop, or cannot be proved parallel.
const char *rewrite_for_site(Tracker *tracker, const Site *site, Span *span);
