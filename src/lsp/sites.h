// The profile's sites that have enough of the work to be shown, and their figures in brief.
#pragma once

#include "lsp/tracker.h"

typedef struct {
    Origin origin;
    const json_t *profile, *figures; // the tool's `data`, and one of its `sites`
    Spot spot;
    bool stale;
} Site;

typedef LIST(Site) Sites;

// Those in the tracker's focus whose lines are still there, by line and then most work first.
Sites sites_collect(Tracker *tracker);
// A value that changes whenever sites may have, other than by an edit.
json_t *sites_fingerprint(const Workspace *workspace, const Editor *editor);

// 922, 922K and 1.2M
const char *brief_count(Arena *arena, double count);
// Work or span in the profile's unit: 1.2M or 1.2 ms
const char *brief_amount(Arena *arena, const json_t *profile, double amount);
// Such as "58%", of the profile's figure `whole`.
const char *site_share(Arena *arena, const Site *site, const char *part, const char *whole);
// "100K calls"
const char *site_count(Arena *arena, const Site *site);
