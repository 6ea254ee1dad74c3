// What Heddle knows of a line: its findings with their fixes, and its sites with their figures.
#include "lsp/answers.h"
#include "lsp/fields.h"
#include "lsp/markers.h"
#include "lsp/page.h"
#include "lsp/sites.h"

#include <math.h>

enum {
    CHART_WIDTH = 24,
    CHART_CORES = 64, // unless the profile is for more
};

// Below this, a curve would be flat.
static const double least_parallelism = 1.05;

static void note_staleness(Page *page, bool stale) {
    if (stale)
        page_paragraph(page, "This is stale: the files have changed since the run.");
}

// Callers follow the place that they lead to. Only this end's are shown.
static void list_related(Page *page, Tracker *tracker, const Marker *marker) {
    const json_t *called = marker->finding;
    JSON_EACH (related, field(marker->finding, "related")) {
        bool is_caller = json_get_flag(related, "minor");
        called = is_caller ? called : related;
        if (is_caller ? called == marker->end : marker_should_list(marker, related))
            page_item(page, "%s", marker_describe_related(tracker, marker, related));
    }
}

static void explain_marker(Page *page, Tracker *tracker, const Marker *marker) {
    const json_t *finding = marker->finding;
    page_heading(page, marker->headline);
    note_staleness(page, marker->stale);
    list_related(page, tracker, marker);
    if (field_string(finding, "log"))
        page_block(page, field_string(finding, "log"));
    if (field_string(finding, "why"))
        page_paragraph(page, "Why: %s", field_string(finding, "why"));
    if (field_string(finding, "fix"))
        page_paragraph(page, "Fix: %s", field_string(finding, "fix"));
}

static double parallelism_of(const json_t *figures) {
    return fmax(json_get_number(figures, "work") / fmax(json_get_number(figures, "span"), 1), 1);
}

// The bounds are those of docs/profile.md: a greedy scheduler's, and the best possible.
static void add_chart_row(Text *chart, double parallelism, double cores, double scale) {
    double least = parallelism / ((parallelism - 1) / cores + 1), most = fmin(cores, parallelism);
    text_print(chart, "\n%5.0f  %5.1f to %5.1f  ", cores, least, most);
    for (long cell = 0; cell == 0 || cell < lround(most * scale); cell++)
        text_add(chart, cell == 0 || cell < lround(least * scale) ? "█" : "░");
}

static void draw_curve(Page *page, const char *subject, double parallelism, size_t cores) {
    size_t most_cores = CHART_CORES;
    while (most_cores < cores)
        most_cores *= 2;
    double scale = CHART_WIDTH / fmin((double)most_cores, parallelism);
    Text chart = {0};
    text_add(&chart, "cores   times as fast  █ at least, ░ at most");
    for (size_t count = 1; count <= most_cores; count *= 2)
        add_chart_row(&chart, parallelism, (double)count, scale);
    page_paragraph(page, "Speed-up of %s, from its work and span, if memory keeps up:", subject);
    page_block(page, text_string(&chart));
    text_free(&chart);
}

static void explain_speedup(Page *page, const Site *site) {
    size_t cores = field_index(site->profile, "speedup.cores");
    if (parallelism_of(site->figures) >= least_parallelism)
        draw_curve(page, "this site", parallelism_of(site->figures), cores);
    else if (parallelism_of(site->profile) >= least_parallelism)
        draw_curve(page, "the whole program", parallelism_of(site->profile), cores);
    else
        page_paragraph(page, "The whole program is serial, so more cores cannot speed it up.");
}

static void list_figures(Page *page, Arena *arena, const Site *site) {
    const json_t *figures = site->figures;
    const char *unit = json_says(site->profile, "unit", "instructions") ? " instructions" : "";
    page_item(page, "work %s%s: all that it does, and %s of the program's work",
              brief_amount(arena, site->profile, json_get_number(figures, "work")), unit,
              site_share(arena, site, "work", "work"));
    page_item(page, "span %s%s: its longest chain that must run in order, summed over %s",
              brief_amount(arena, site->profile, json_get_number(figures, "span")), unit,
              site_count(arena, site));
    page_item(page, "parallelism %.1f: work / span, the most cores that it can keep busy",
              parallelism_of(figures));
    page_item(page, "on the critical path: %s of the program's span",
              site_share(arena, site, "on_span", "span"));
    if (json_get_number(figures, "iterations") > 0)
        page_item(page, "%s iterations in all",
                  brief_count(arena, json_get_number(figures, "iterations")));
}

static bool is_same_line(const json_t *a, const json_t *b) {
    return json_equal(field(a, "file"), field(b, "file")) &&
           json_equal(field(a, "line"), field(b, "line"));
}

// Advice has a marker on its own line. This adds that which is about a loop from another line.
static void add_advice_for_loop(Page *page, Tracker *tracker, const Site *site) {
    JSON_EACH (advice, field(site->profile, "advice")) {
        if (is_same_line(field(advice, "loop"), site->figures) &&
            !is_same_line(advice, site->figures))
            page_paragraph(page, "Advice at %s: %s. %s",
                           tracker_mention(tracker, site->origin, advice),
                           json_get_text(advice, "title"), json_get_text(advice, "why"));
    }
}

static const char *title_of(Arena *arena, const json_t *figures) {
    const char *callee = json_get_text(figures, "callee"), *name = callee;
    if (json_says(figures, "kind", "call") || json_says(figures, "kind", "spawn"))
        name = arena_format(arena, "%s of %s", json_get_text(figures, "kind"), callee);
    const char *function = field_string(figures, "function");
    return function ? arena_format(arena, "%s, in %s", name, function) : name;
}

static void explain_site(Page *page, Tracker *tracker, const Site *site, bool is_largest) {
    page_heading(page, title_of(&tracker->arena, site->figures));
    note_staleness(page, site->stale);
    list_figures(page, &tracker->arena, site);
    if (is_largest) {
        explain_speedup(page, site);
        add_advice_for_loop(page, tracker, site);
    }
}

static void explain_line(Page *page, Tracker *tracker, size_t line) {
    Markers markers = markers_collect(tracker);
    LIST_EACH (marker, &markers.all)
        if (marker->spot.line == line)
            explain_marker(page, tracker, marker);
    markers_free(&markers);
    Sites sites = sites_collect(tracker);
    size_t shown = 0;
    LIST_EACH (site, &sites)
        if (site->spot.line == line)
            explain_site(page, tracker, site, shown++ == 0);
    LIST_FREE(&sites);
}

json_t *answer_hover(Tracker *tracker, const json_t *params) {
    if (!is_position(field(params, "position")))
        return NULL;
    Page page = {.markdown = tracker->editor->reads_markdown};
    explain_line(&page, tracker, field_index(params, "position.line"));
    json_t *hover = json_null();
    if (page.text.length)
        hover =
            json_pack("{s{ss so}}", "contents", "kind", page.markdown ? "markdown" : "plaintext",
                      "value", json_text(text_string(&page.text)));
    text_free(&page.text);
    return hover;
}
