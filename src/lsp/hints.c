// A site's work, span and count, as an inlay hint after its line or a code lens above it.
#include "lsp/answers.h"
#include "lsp/fields.h"
#include "lsp/sites.h"

static bool shares_its_line(const Sites *sites, const Site *site) {
    return (site > sites->items && site[-1].spot.line == site->spot.line) ||
           (site + 1 < sites->items + sites->count && site[1].spot.line == site->spot.line);
}

static json_t *label_of(Arena *arena, const Sites *sites, const Site *site) {
    const char *name = "";
    if (shares_its_line(sites, site))
        name = arena_format(arena, "%s: ", json_get_text(site->figures, "callee"));
    return json_text(
        arena_format(arena, "%s%swork %s (%s), span %s, %s", site->stale ? "[stale] " : "", name,
                     brief_amount(arena, site->profile, json_get_number(site->figures, "work")),
                     site_share(arena, site, "work", "work"),
                     brief_amount(arena, site->profile, json_get_number(site->figures, "span")),
                     site_count(arena, site)));
}

json_t *answer_inlay_hints(Tracker *tracker, const json_t *params) {
    if (!is_range(field(params, "range")))
        return NULL;
    json_t *hints = json_array();
    if (!tracker->editor->preferences.inlay_hints)
        return hints;
    size_t first = field_index(params, "range.start.line");
    size_t last = field_index(params, "range.end.line");
    Sites sites = sites_collect(tracker);
    LIST_EACH (site, &sites) {
        Spot spot = site->spot;
        if (spot.line < first || spot.line > last)
            continue;
        size_t end = lines_span(spot.lines, spot.line).to;
        json_array_append_new(hints, json_pack("{so so sb}", "position",
                                               editor_position(tracker->editor, spot.lines, end),
                                               "label", label_of(&tracker->arena, &sites, site),
                                               "paddingLeft", true));
    }
    LIST_FREE(&sites);
    return hints;
}

json_t *answer_code_lenses(Tracker *tracker, const json_t *params) {
    (void)params;
    json_t *lenses = json_array();
    if (!tracker->editor->preferences.code_lenses)
        return lenses;
    Sites sites = sites_collect(tracker);
    LIST_EACH (site, &sites)
        json_array_append_new(lenses,
                              json_pack("{so s{so ss}}", "range",
                                        tracker_range(tracker, site->spot), "command", "title",
                                        label_of(&tracker->arena, &sites, site), "command", ""));
    LIST_FREE(&sites);
    return lenses;
}
