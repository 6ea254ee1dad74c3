#include "lsp/markers.h"

#include "base/strings.h"
#include "lsp/fields.h"

#include <string.h>

enum {
    LOG_LINES = 5,
};

typedef struct {
    Tracker *tracker;
    Markers markers;
    // Whose findings are being added.
    Origin origin;
    const char *failed_tool;
    bool stale;
} Collector;

static bool is_end(const json_t *related) {
    return json_get_flag(related, "marked") && field_string(related, "file");
}

static const char *find_here(const char *message) {
    for (const char *at = message; (at = strstr(at, " here")); at++)
        if (strchr(" ,;:", at[strlen(" here")]))
            return at;
    return NULL;
}

// The tools word each end for a reader who stands at it. From another end, "here" must be a place.
static void add_clause(Text *text, Tracker *tracker, const Marker *marker, const json_t *end) {
    const char *message = json_get_text(end, "message"), *here = find_here(message);
    if (text->length)
        text_add(text, string_starts(message, "and ") ? ", " : "; ");
    if (end == marker->end) {
        text_print(text, "%s%s", message, here || end == marker->finding ? "" : " (here)");
        return;
    }
    const char *place = tracker_mention(tracker, marker->origin, end);
    if (here)
        text_print(text, "%.*s at %s%s", (int)(here - message), message, place,
                   here + strlen(" here"));
    else
        text_print(text, "%s (%s)", message, place);
}

// The end that is named beside the finding's own.
static const json_t *partner_of(const Marker *marker) {
    if (marker->end != marker->finding)
        return marker->end;
    JSON_EACH (related, field(marker->finding, "related"))
        if (is_end(related))
            return related;
    return NULL;
}

static const char *headline_of(Tracker *tracker, const Marker *marker) {
    Text text = {0};
    add_clause(&text, tracker, marker, marker->finding);
    if (partner_of(marker))
        add_clause(&text, tracker, marker, partner_of(marker));
    return arena_adopt_text(&tracker->arena, &text);
}

bool marker_should_list(const Marker *marker, const json_t *related) {
    return !json_get_flag(related, "minor") && related != partner_of(marker);
}

const char *marker_describe_related(Tracker *tracker, const Marker *marker, const json_t *related) {
    const char *message = json_get_text(related, "message");
    if (!field_string(related, "file"))
        return message;
    const char *place = tracker_mention(tracker, marker->origin, related);
    return arena_format(&tracker->arena, "%s: %s", place, message);
}

static void merge(Marker *kept, Marker twin, Arena *arena) {
    const char *tools = kept->tools;
    if (tools && twin.tools)
        tools = arena_format(arena, "%s, %s", tools, twin.tools);
    if (kept->stale && !twin.stale)
        *kept = twin;
    kept->tools = tools;
}

static void add_end(Collector *collector, const json_t *finding, const json_t *end) {
    Tracker *tracker = collector->tracker;
    Markers *markers = &collector->markers;
    if (!tracker_sees(tracker, collector->origin, end))
        return;
    Marker marker = {collector->origin,
                     finding,
                     end,
                     tracker_find(tracker, collector->origin, end),
                     .tools = collector->failed_tool,
                     .stale = collector->stale};
    marker.headline = headline_of(tracker, &marker);
    const char *key = arena_format(&tracker->arena, "%s %zu %zu %s", marker.spot.uri,
                                   marker.spot.line, marker.spot.span.from, marker.headline);
    const json_t *known = json_object_get(markers->index, key);
    size_t index = known ? (size_t)json_integer_value(known) : markers->all.count;
    if (index < markers->all.count) {
        merge(&markers->all.items[index], marker, &tracker->arena);
        return;
    }
    json_object_set_new_nocheck(markers->index, key, json_integer((json_int_t)index));
    LIST_ADD(&markers->all, marker);
}

static void add_findings(Collector *collector, json_t *findings) {
    JSON_EACH (finding, findings) {
        add_end(collector, finding, finding);
        JSON_EACH (related, field(finding, "related"))
            if (is_end(related))
                add_end(collector, finding, related);
    }
}

// Takes over `finding`, which is returned for more to be set.
static json_t *add_made(Collector *collector, json_t *finding, const char *level) {
    json_object_set_new(finding, "level", json_string(level));
    json_array_append_new(collector->markers.made, finding);
    add_end(collector, finding, finding);
    return finding;
}

static json_t *last_lines(const char *log) {
    size_t end = strlen(log);
    while (end && log[end - 1] == '\n')
        end--;
    size_t start = end;
    for (int lines = 0; start && (log[start - 1] != '\n' || ++lines < LOG_LINES);)
        start--;
    return start < end ? json_stringn(log + start, end - start) : json_null();
}

static void add_failure(Collector *collector, json_t *failure) {
    if (!json_is_object(failure))
        return;
    json_t *finding = add_made(collector, json_copy(failure), "error");
    json_object_set(finding, "rule", field(failure, "kind"));
    json_object_set(finding, "fix", field(failure, "hint"));
    json_object_set_new(finding, "log", last_lines(json_get_text(failure, "log")));
}

static bool has_placed_error(json_t *findings) {
    JSON_EACH (finding, findings)
        if (json_says(finding, "level", "error") && field_string(finding, "file"))
            return true;
    return false;
}

static void add_tool(Collector *collector, const char *tool) {
    const Client *client = collector->origin.project->client;
    const json_t *result = collector->origin.result = client_tool(client, "result", tool);
    collector->stale = json_get_flag(client_tool(client, "status", tool), "stale");
    collector->failed_tool = NULL;
    add_findings(collector, field(result, "findings"));
    add_findings(collector, field(result, "build_messages"));
    collector->failed_tool = tool;
    // The compiler's own error says more than that the build failed.
    if (!has_placed_error(field(result, "build_messages")))
        add_failure(collector, field(result, "failure"));
}

static void add_remote_trouble(Collector *collector, const json_t *remote) {
    bool lost = json_says(remote, "state", "lost");
    if (!lost && !json_says(remote, "state", "login"))
        return;
    const char *detail = json_get_text(remote, "message");
    json_t *message = json_sprintf("%s %s%s%s", lost ? "no connection to" : "ssh needs a login to",
                                   json_get_text(remote, "host"), *detail ? ": " : "", detail);
    json_t *finding = json_pack("{ss so? sO?}", "rule", "remote", "message", message, "fix",
                                field(remote, "hint"));
    add_made(collector, finding, "warning");
}

static void add_trust_notice(Collector *collector, const char *file) {
    char *advice = project_explain_trust(collector->origin.project);
    json_t *notice = json_pack("{ss so}", "rule", "untrusted", "message", json_text(advice));
    json_object_set_new(notice, "file", file ? json_string_nocheck(file) : json_null());
    add_made(collector, notice, "note");
    free(advice);
}

static void add_trust_notices(Collector *collector) {
    bool told = false;
    LIST_EACH (buffer, &collector->tracker->workspace->buffers.open) {
        if (project_holds(collector->origin.project, buffer->folder)) {
            add_trust_notice(collector, buffer->path);
            told = true;
        }
    }
    if (!told)
        add_trust_notice(collector, NULL);
}

static void add_project(Collector *collector, const Project *project) {
    *collector = (Collector){collector->tracker, collector->markers, .origin = {project, NULL}};
    if (!project->client) {
        add_trust_notices(collector);
        return;
    }
    const json_t *summary = client_project(project->client);
    add_failure(collector, field(summary, "problem"));
    add_remote_trouble(collector, field(summary, "remote"));
    for (size_t i = 0; project_tool(project, i); i++)
        add_tool(collector, project_tool(project, i));
}

Markers markers_collect(Tracker *tracker) {
    Collector collector = {tracker, .markers = {.made = json_array(), .index = json_object()}};
    LIST_EACH (project, &tracker->workspace->projects)
        if (project->wanted)
            add_project(&collector, project);
    return collector.markers;
}

void markers_free(Markers *markers) {
    LIST_FREE(&markers->all);
    json_decref(markers->made);
    json_decref(markers->index);
}
