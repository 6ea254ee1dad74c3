#include "lsp/sites.h"

#include "base/strings.h"
#include "lsp/fields.h"

#include <math.h>
#include <string.h>

// NULL unless the tool's result is a profile.
static json_t *profile_of(const Project *project, const char *tool) {
    json_t *data = field(client_tool(project->client, "result", tool), "data");
    return json_is_array(field(data, "sites")) ? data : NULL;
}

static bool is_stale(const Project *project, const char *tool) {
    return json_get_flag(client_tool(project->client, "status", tool), "stale");
}

static void add_sites(Sites *sites, Tracker *tracker, const Project *project, const char *tool) {
    Site site = {.origin = {project, client_tool(project->client, "result", tool)},
                 .profile = profile_of(project, tool),
                 .stale = is_stale(project, tool)};
    double least =
        json_get_number(site.profile, "work") * tracker->editor->preferences.threshold / 100;
    JSON_EACH (figures, field(site.profile, "sites")) {
        site.figures = figures;
        if (json_get_number(site.figures, "work") <= least || !field_index(site.figures, "line") ||
            !field_string(site.figures, "file") ||
            !tracker_sees(tracker, site.origin, site.figures))
            continue;
        site.spot = tracker_find(tracker, site.origin, site.figures);
        if (site.spot.fate != LINE_GONE)
            LIST_ADD(sites, site);
    }
}

static int compare_sites(const void *left, const void *right) {
    const Site *a = left, *b = right;
    if (a->spot.line != b->spot.line)
        return a->spot.line < b->spot.line ? -1 : 1;
    double more = json_get_number(a->figures, "work") - json_get_number(b->figures, "work");
    return more > 0 ? -1 : more < 0;
}

Sites sites_collect(Tracker *tracker) {
    Sites sites = {0};
    LIST_EACH (project, &tracker->workspace->projects)
        for (size_t i = 0; project_tool(project, i); i++)
            add_sites(&sites, tracker, project, project_tool(project, i));
    LIST_SORT(&sites, compare_sites);
    return sites;
}

json_t *sites_fingerprint(const Workspace *workspace, const Editor *editor) {
    const Preferences *chosen = &editor->preferences;
    json_t *parts = json_array();
    if (!chosen->inlay_hints && !chosen->code_lenses)
        return parts;
    LIST_EACH (project, &workspace->projects) {
        const char *tool;
        for (size_t i = 0; (tool = project_tool(project, i)); i++)
            if (profile_of(project, tool))
                json_array_append_new(parts, json_pack("[O b f b b]", profile_of(project, tool),
                                                       is_stale(project, tool), chosen->threshold,
                                                       chosen->inlay_hints, chosen->code_lenses));
    }
    return parts;
}

// Each unit is a thousand of the one before.
static const char *in_units(Arena *arena, double value, const char *const *units) {
    const char *const *unit = units;
    for (; round(value) >= 1000 && unit[1]; unit++)
        value /= 1000;
    return arena_format(arena, "%.*f%s", unit != units && value < 9.95, value, *unit);
}

const char *brief_count(Arena *arena, double count) {
    return in_units(arena, count, (const char *const[]){"", "K", "M", "G", "T", "P", NULL});
}

const char *brief_amount(Arena *arena, const json_t *profile, double amount) {
    if (!json_says(profile, "unit", "nanoseconds"))
        return brief_count(arena, amount);
    return in_units(arena, amount, (const char *const[]){" ns", " µs", " ms", " s", NULL});
}

const char *site_share(Arena *arena, const Site *site, const char *part, const char *whole) {
    double percent =
        100 * json_get_number(site->figures, part) / fmax(json_get_number(site->profile, whole), 1);
    return percent > 0 && percent < 1 ? "<1%" : arena_format(arena, "%.0f%%", percent);
}

const char *site_count(Arena *arena, const Site *site) {
    const char *kind = json_get_text(site->figures, "kind");
    bool is_invoked = strcmp(kind, "call") == 0 || strcmp(kind, "spawn") == 0;
    double count = json_get_number(site->figures, "count");
    return arena_format(arena, "%s %s%s", brief_count(arena, count), is_invoked ? kind : "run",
                        plural(count));
}
