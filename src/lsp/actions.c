// The edits of the findings on some lines, and the rewrites of their hot loops, as code actions.
#include "lsp/answers.h"
#include "lsp/diagnostics.h"
#include "lsp/fields.h"
#include "lsp/rewrites.h"

#include <string.h>

// A line that is put above another leaves that one as it was, so it would be offered again.
static bool is_applied(Spot spot, const Text *text) {
    size_t at = spot.span.from;
    return at >= text->length &&
           memcmp(lines_at(spot.lines, at - text->length), text_string(text), text->length) == 0;
}

static json_t *workspace_edit(const Tracker *tracker, Spot spot, const char *text) {
    json_t *edits = json_pack("[{so ss}]", "range", tracker_range(tracker, spot), "newText", text);
    if (!editor_can(tracker->editor, "workspace.workspaceEdit.documentChanges"))
        return json_pack("{s{so}}", "changes", spot.uri, edits);
    return json_pack("{s[{s{ss so?} so}]}", "documentChanges", "textDocument", "uri", spot.uri,
                     "version", spot.buffer ? json_integer(spot.buffer->version) : NULL, "edits",
                     edits);
}

// Both ends of a race may be on the lines that were asked about.
static json_t *find_action(json_t *actions, const json_t *change) {
    JSON_EACH (action, actions)
        if (json_equal(field(action, "edit"), change))
            return action;
    return NULL;
}

// Takes over `change`.
static json_t *action_for(json_t *actions, const json_t *edit, json_t *change) {
    json_t *action = find_action(actions, change);
    if (!action) {
        action = json_pack("{ss ss sb sO s[]}", "title", json_get_text(edit, "title"), "kind",
                           "quickfix", "isPreferred", json_says(edit, "kind", "fix"), "edit",
                           change, "diagnostics");
        json_array_append_new(actions, action);
    }
    json_decref(change);
    return action;
}

static void offer(json_t *actions, Tracker *tracker, const Marker *marker, const json_t *edit) {
    Spot spot;
    if (!tracker_find_insertion(tracker, marker->origin, edit, &spot))
        return;
    Text text = {0};
    text_add(&text, json_get_text(edit, "text"));
    text_replace(&text, "\n", lines_ending(spot.lines, spot.line));
    if (!is_applied(spot, &text)) {
        json_t *action =
            action_for(actions, edit, workspace_edit(tracker, spot, text_string(&text)));
        json_array_append_new(field(action, "diagnostics"),
                              diagnostic_from_marker(tracker, marker));
    }
    text_free(&text);
}

static void offer_rewrites(json_t *actions, Tracker *tracker, size_t first, size_t last) {
    Sites sites = sites_collect(tracker);
    LIST_EACH (site, &sites) {
        Spot spot = site->spot;
        const char *text = spot.line >= first && spot.line <= last
                               ? rewrite_for_site(tracker, site, &spot.span)
                               : NULL;
        if (!text)
            continue;
        json_array_append_new(actions,
                              json_pack("{ss ss so}", "title",
                                        "Run this loop nest in parallel (proved safe)", "kind",
                                        "quickfix", "edit", workspace_edit(tracker, spot, text)));
        break;
    }
    LIST_FREE(&sites);
}

static bool wants_quick_fixes(json_t *kinds) {
    JSON_EACH (item, kinds) {
        const char *kind = json_string_value(item);
        if (kind && (!*kind || strcmp(kind, "quickfix") == 0))
            return true;
    }
    return json_array_size(kinds) == 0;
}

json_t *answer_code_actions(Tracker *tracker, const json_t *params) {
    if (!is_range(field(params, "range")))
        return NULL;
    json_t *actions = json_array();
    if (!tracker->editor->takes_edits || !wants_quick_fixes(field(params, "context.only")))
        return actions;
    size_t first = field_index(params, "range.start.line");
    size_t last = field_index(params, "range.end.line");
    Markers markers = markers_collect(tracker);
    LIST_EACH (marker, &markers.all) {
        if (marker->spot.line < first || marker->spot.line > last)
            continue;
        JSON_EACH (edit, field(marker->finding, "edits"))
            offer(actions, tracker, marker, edit);
    }
    markers_free(&markers);
    offer_rewrites(actions, tracker, first, last);
    return actions;
}
