// Cilkprof's figures as CSV: work, span, parallelism and count, over the work and over the span, in
// each of three ways.
#include "base/csv.h"
#include "tools/profile/present.h"
#include "tools/profile/wording.h"

#include <inttypes.h>

static const char *const overs[] = {[OVER_WORK] = "on work", [OVER_SPAN] = "on span"};
static const char *const ways[] = {
    [WAY_TOP_CALL_SITE] = "top-call-site", [WAY_TOP_CALLER] = "top-caller", [WAY_LOCAL] = "local"};

static void add_heading(Text *csv) {
    static const char *const figures[] = {"work", "span", "parallelism", "count"};
    text_add(csv, "file,line,kind,function,callee");
    for (Over over = 0; over < OVER_COUNT; over++)
        for (Way way = 0; way < WAY_COUNT; way++)
            for (size_t i = 0; i < COUNT_OF(figures); i++)
                text_print(csv, ",%s %s %s", ways[way], figures[i], overs[over]);
    text_add_char(csv, '\n');
}

static void add_site(Text *csv, const ProfileSite *site) {
    csv_add_quoted(csv, site->place.file);
    text_print(csv, ",%u,%s,", site->place.line, site_kind_name(site->kind));
    csv_add_quoted(csv, site->function);
    text_add_char(csv, ',');
    csv_add_quoted(csv, site_callee_name(site));
    for (Over over = 0; over < OVER_COUNT; over++) {
        for (Way way = 0; way < WAY_COUNT; way++) {
            SiteFigures figures = site->cilkprof[over][way];
            text_print(csv, ",%" PRIu64 ",%" PRIu64 ",%.6g,%" PRIu64, figures.work, figures.span,
                       profile_parallelism(figures.work, figures.span), figures.count);
        }
    }
    text_add_char(csv, '\n');
}

void study_to_csv(const Study *study, Text *csv) {
    add_heading(csv);
    LIST_EACH (site, &study->profile.sites)
        add_site(csv, site);
}
