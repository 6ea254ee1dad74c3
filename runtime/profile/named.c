// A named region is the difference between two readings, and has no frame. So regions may overlap
// each other and calls, and a mark without its partner spoils no other figure.
#define __HEDDLE_PROFILE__
#include "profile/named.h"

#include "cilk/cilkscale.h"
#include "heddle.h"
#include "profile/cilkscale.h"
#include "profile/pages.h"
#include "profile/profiler.h"
#include "window/passes.h"

#include <string.h>

enum {
    MOST_REGIONS = 1024
};

typedef struct {
    Account *account;
    unsigned depth; // of marks that have not been ended
    Ledger *ledger; // the rest is of the outermost
    Start start;
} Named;

static Named regions[MOST_REGIONS];
static size_t region_count;

// The name may be in a buffer that is used again. Past the limit, new names have no rows.
static Named *region_at(Origin origin) {
    for (Named *region = regions; region < regions + region_count; region++) {
        const Origin *known = &region->account->origin;
        if (known->line == origin.line && strcmp(known->callee, origin.callee) == 0 &&
            strcmp(known->file, origin.file) == 0)
            return region;
    }
    if (region_count == MOST_REGIONS)
        return NULL;
    size_t size = strlen(origin.callee) + 1;
    origin.callee = memcpy(pages_take(size), origin.callee, size);
    regions[region_count].account = profiler_new_site(ACCOUNT_NAMED, &origin);
    return &regions[region_count++];
}

void __heddle_on_named_begin(const char *name, const char *file, unsigned line,
                             const char *function) {
    window_begin_region(name);
    if (!name || !hook_begin())
        return;
    Named *region = region_at((Origin){file, function, name, line});
    if (region && region->depth++) {
        path_record(&region->account->ledgers[NESTING_INNER], (Sums){.count = 1});
    } else if (region) {
        region->ledger = profiler_ledger(region->account);
        region->start = profiler_mark();
    }
    hook_end();
}

static uint64_t within(uint64_t difference, uint64_t most) {
    return (int64_t)difference < 0 ? 0 : difference < most ? difference : most;
}

// Its ends may be in different tasks or calls, and then the parts need not be parts of the whole.
static void end_region(Named *region) {
    Sums sums = profiler_since(&region->start);
    sums.span = within(sums.span, sums.work);
    sums.local_work = within(sums.local_work, sums.work);
    sums.local_span = within(sums.local_span, sums.span);
    path_record(region->ledger, sums);
    region->depth = 0;
}

// Of the open regions with this name, the one that began last.
static Named *find_open(const char *name) {
    Named *found = NULL;
    for (Named *region = regions; region < regions + region_count; region++)
        if (region->depth && strcmp(region->account->origin.callee, name) == 0 &&
            (!found || region->start.work >= found->start.work))
            found = region;
    return found;
}

void __heddle_on_named_end(const char *name) {
    if (name && hook_begin()) {
        Named *region = find_open(name);
        if (region && --region->depth == 0)
            end_region(region);
        hook_end();
    }
    // Even once the profile is written: a rank that has gone on ends at a later pass.
    window_end_region(name);
}

void named_finish(void) {
    for (Named *region = regions; region < regions + region_count; region++)
        if (region->depth)
            end_region(region);
}

wsp_t __heddle_on_workspan(void) {
    if (!hook_begin())
        return wsp_zero();
    wsp_t now = {(int64_t)profiler_work(), (int64_t)profiler_span(),
                 (int64_t)(profiler_span() + paths.now.burden)};
    hook_end();
    return now;
}

void __heddle_on_dump(wsp_t figures, const char *tag, const char *file, unsigned line,
                      const char *function) {
    if (!hook_begin())
        return;
    tag = tag ? tag : "";
    cilkscale_add_row(tag, figures.work, figures.span, figures.bspan);
    Named *region = region_at((Origin){file, function, tag, line});
    if (region) {
        uint64_t work = within((uint64_t)figures.work, profiler_work());
        Sums sums = {.count = 1, .work = work, .span = within((uint64_t)figures.span, work)};
        path_record(profiler_ledger(region->account), sums);
    }
    hook_end();
}
