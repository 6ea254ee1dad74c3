#include "lsp/diagnostics.h"

#include "lsp/fields.h"
#include "lsp/rpc.h"

typedef enum {
    SEVERITY_ERROR = 1,
    SEVERITY_WARNING,
    SEVERITY_INFORMATION,
} Severity;

static Severity severity_of(const json_t *finding) {
    if (field_string(finding, "why") || json_says(finding, "level", "note"))
        return SEVERITY_INFORMATION;
    return json_says(finding, "level", "warning") ? SEVERITY_WARNING : SEVERITY_ERROR;
}

static void add_line(Text *text, const char *label, const char *words) {
    if (words)
        text_print(text, "\n%s%s", label, words);
}

// It has to stand alone, since some editors show no related information.
static json_t *message_of(Tracker *tracker, const Marker *marker) {
    Text text = {0};
    text_print(&text, "%s%s", marker->stale ? "[stale] " : "", marker->headline);
    if (marker->tools)
        text_print(&text, " (%s)", marker->tools);
    JSON_EACH (related, field(marker->finding, "related"))
        if (marker_should_list(marker, related))
            add_line(&text, "", marker_describe_related(tracker, marker, related));
    add_line(&text, "", field_string(marker->finding, "log"));
    add_line(&text, "why: ", field_string(marker->finding, "why"));
    add_line(&text, "fix: ", field_string(marker->finding, "fix"));
    json_t *message = json_text(text_string(&text));
    text_free(&text);
    return message;
}

static void add_related(json_t *list, Tracker *tracker, const Marker *marker, const json_t *place) {
    if (place == marker->end || !field_string(place, "file"))
        return;
    Spot spot = tracker_find(tracker, marker->origin, place);
    json_array_append_new(list, json_pack("{s{ss so} ss}", "location", "uri", spot.uri, "range",
                                          tracker_range(tracker, spot), "message",
                                          json_get_text(place, "message")));
}

static json_t *related_information(Tracker *tracker, const Marker *marker) {
    json_t *list = json_array();
    add_related(list, tracker, marker, marker->finding);
    JSON_EACH (related, field(marker->finding, "related"))
        add_related(list, tracker, marker, related);
    if (json_array_size(list))
        return list;
    json_decref(list);
    return NULL;
}

json_t *diagnostic_from_marker(Tracker *tracker, const Marker *marker) {
    return json_pack("{so si ss* ss so so*}", "range", tracker_range(tracker, marker->spot),
                     "severity", severity_of(marker->finding), "code",
                     field_string(marker->finding, "rule"), "source", "heddle", "message",
                     message_of(tracker, marker), "relatedInformation",
                     related_information(tracker, marker));
}

// The parameters of `publishDiagnostics`, by URI. With a buffer's version in them, each edit has
// them sent again, which an editor needs if the edit took its marks away.
static json_t *gather(const Editor *editor, const Workspace *workspace) {
    Tracker tracker = {.workspace = workspace, .editor = editor};
    Markers markers = markers_collect(&tracker);
    json_t *files = json_object();
    LIST_EACH (marker, &markers.all) {
        Spot spot = marker->spot;
        if (!json_object_get(files, spot.uri))
            json_object_set_new(files, spot.uri,
                                json_pack("{ss so* s[]}", "uri", spot.uri, "version",
                                          spot.buffer ? json_integer(spot.buffer->version) : NULL,
                                          "diagnostics"));
        json_array_append_new(field(json_object_get(files, spot.uri), "diagnostics"),
                              diagnostic_from_marker(&tracker, marker));
    }
    markers_free(&markers);
    tracker_free(&tracker);
    return files;
}

void diagnostics_publish(Editor *editor, const Workspace *workspace, json_t *published) {
    static const char method[] = "textDocument/publishDiagnostics";
    json_t *files = gather(editor, workspace), *params;
    const char *uri;
    // These go first, since a file whose URI has changed may be the same to the editor.
    json_object_foreach (published, uri, params)
        if (!json_object_get(files, uri))
            rpc_notify(&editor->output, method, json_pack("{ss s[]}", "uri", uri, "diagnostics"));
    json_object_foreach (files, uri, params)
        if (!json_equal(params, json_object_get(published, uri)))
            rpc_notify(&editor->output, method, json_incref(params));
    json_object_clear(published);
    json_object_update_new(published, files);
}
