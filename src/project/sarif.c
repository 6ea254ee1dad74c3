// One run holds every tool's findings. It knows no tool: all that it says comes from the results.
#include "project/sarif.h"

#include "tools/json.h"
#include "tools/rule.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

static const char schema[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
static const char base[] = "SRCROOT";

typedef struct {
    json_t *rules, *results, *notifications;
} Log;

static json_t *uri_json(const char *path, bool is_folder) {
    Text uri = {0};
    text_add(&uri, path[0] == '/' ? "file://" : "");
    for (; *path; path++) {
        unsigned char c = (unsigned char)*path;
        text_print(&uri, (c < 0x80 && isalnum(c)) || strchr("/-._~", c) ? "%c" : "%%%02X", c);
    }
    if (is_folder && uri.bytes[uri.length - 1] != '/')
        text_add_char(&uri, '/');
    json_t *object = json_pack("{ss}", "uri", text_string(&uri));
    text_free(&uri);
    return object;
}

// A single brace would begin a placeholder, and C has many.
static json_t *message_json(const char *words) {
    Text text = {0};
    text_add(&text, words);
    text_replace(&text, "{", "{{");
    text_replace(&text, "}", "}}");
    json_t *message = json_pack("{so}", "text", json_text(text_string(&text)));
    text_free(&text);
    return message;
}

// Without a column, which SARIF counts in characters and compilers in bytes.
static json_t *location_json(Place place) {
    json_t *artifact = uri_json(place.file, false);
    if (place.file[0] != '/')
        json_object_set_new(artifact, "uriBaseId", json_string(base));
    json_t *physical = json_pack("{so}", "artifactLocation", artifact);
    if (place.line)
        json_object_set_new(physical, "region", json_pack("{si}", "startLine", (int)place.line));
    return json_pack("{so}", "physicalLocation", physical);
}

static json_t *with_location(json_t *object, Place place) {
    if (place.file)
        json_object_set_new(object, "locations", json_pack("[o]", location_json(place)));
    return object;
}

static size_t rule_index(Log *log, const char *name) {
    size_t index;
    json_t *known;
    json_array_foreach (log->rules, index, known)
        if (strcmp(json_string_value(json_object_get(known, "id")), name) == 0)
            return index;
    json_t *object = json_pack("{ss}", "id", name);
    const Rule *rule = rule_find(name);
    if (rule)
        json_object_set_new(object, "shortDescription", message_json(rule->description));
    json_array_append_new(log->rules, object);
    return index;
}

static json_t *related_json(const Finding *finding) {
    json_t *list = json_array();
    LIST_EACH (related, &finding->related) {
        if (!related->place.file)
            continue;
        json_t *location = location_json(related->place);
        json_object_set_new(location, "id", json_integer((json_int_t)json_array_size(list) + 1));
        json_object_set_new(location, "message", message_json(related->message));
        json_array_append_new(list, location);
    }
    return list;
}

// Many viewers show the message alone, so it holds all but the minor notes.
static json_t *story_json(const Finding *finding) {
    Text story = {0};
    text_add(&story, finding->message);
    LIST_EACH (related, &finding->related) {
        if (related->minor)
            continue;
        text_add_char(&story, '\n');
        if (related->place.file)
            text_print(&story, "%s:%u: ", related->place.file, related->place.line);
        text_add(&story, related->message);
    }
    if (finding->fix)
        text_print(&story, "\nFix: %s", finding->fix);
    json_t *message = message_json(text_string(&story));
    text_free(&story);
    return message;
}

static json_t *suppressions_json(Excuse excuse) {
    if (!excuse.kind)
        return json_array();
    json_t *object = json_pack(
        "{ss}", "kind",
        excuse.kind == EXCUSE_COMMENT || excuse.kind == EXCUSE_CALL ? "inSource" : "external");
    if (excuse.reason)
        json_object_set_new(object, "justification", json_text(excuse.reason));
    if (excuse.place.file)
        json_object_set_new(object, "location", location_json(excuse.place));
    return json_pack("[o]", object);
}

static void add_notification(Log *log, Level level, Place place, json_t *message) {
    json_t *object = json_pack("{ss so}", "level", level_name(level), "message", message);
    json_array_append_new(log->notifications, with_location(object, place));
}

static Place first_place(const Finding *finding) {
    Place place = finding->place;
    LIST_EACH (related, &finding->related)
        place = place.file ? place : related->place;
    return place;
}

static void add_finding(Log *log, const char *tool, const Finding *finding) {
    Place place = first_place(finding);
    if (!place.file && finding->level != LEVEL_ERROR) {
        add_notification(log, finding->level, place, story_json(finding));
        return;
    }
    json_t *id = finding->rule ? json_text(finding->rule) : json_sprintf("%s-note", tool);
    const char *rule = json_string_value(id);
    json_t *object = json_pack(
        "{ss sI ss so so so}", "ruleId", rule, "ruleIndex", (json_int_t)rule_index(log, rule),
        "level", level_name(finding->level), "message", story_json(finding), "relatedLocations",
        related_json(finding), "suppressions", suppressions_json(finding->excuse));
    json_array_append_new(log->results, with_location(object, place));
    json_decref(id);
}

static void add_failure(Log *log, const Failure *failure) {
    char *text = string_format("%s%s%s", failure->message, failure->log.length ? "\n" : "",
                               text_string(&failure->log));
    add_notification(log, LEVEL_ERROR, failure->place, message_json(text));
    free(text);
}

static json_t *bases_json(void) {
    char *folder = getcwd(NULL, 0);
    json_t *bases = json_pack("{so}", base, folder ? uri_json(folder, true) : json_object());
    free(folder);
    return bases;
}

json_t *sarif_from_analysis(const Analysis *analysis, const Failure *refusal, const char *version) {
    Log log = {json_array(), json_array(), json_array()};
    bool ran = false;
    LIST_EACH (trial, &analysis->trials) {
        ran |= trial->ran;
        LIST_EACH (finding, &trial->result.findings)
            add_finding(&log, trial->name, finding);
        LIST_EACH (finding, &trial->result.suppressed)
            add_finding(&log, trial->name, finding);
    }
    const Trial *failed = analysis_failed_trial(analysis);
    const Failure *failure = failed ? &failed->failure : refusal;
    if (failure->kind)
        add_failure(&log, failure);
    json_t *run =
        json_pack("{s{s{ss ss so}} s[{sb so}] so so}", "tool", "driver", "name", "Heddle",
                  "version", version, "rules", log.rules, "invocations", "executionSuccessful",
                  !failure->kind, "toolExecutionNotifications", log.notifications,
                  "originalUriBaseIds", bases_json(), "results", log.results);
    // The standard asks for it, even of a run that gives no columns.
    json_object_set_new(run, "columnKind", json_string("unicodeCodePoints"));
    // An empty list would say that nothing is wrong.
    if (!ran)
        json_object_del(run, "results");
    return json_pack("{ss ss s[o]}", "$schema", schema, "version", "2.1.0", "runs", run);
}
