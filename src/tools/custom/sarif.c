#include "tools/custom/sarif.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "tools/json.h"
#include "tools/messages.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum {
    MOST_BASES = 8,      // in a chain, which may be a cycle
    MOST_ATTEMPTS = 100, // at lines that start like a log and are none
};

typedef struct {
    const json_t *run;
    Locator locator;
    Result *result;
    Sources *sources;
} Reader;

// A rule, and the driver or the extension that defines it. Either may be NULL.
typedef struct {
    const json_t *rule, *component;
} Descriptor;

static void add_decoded(Text *path, const char *uri) {
    if (string_starts(uri, "file:"))
        uri += strlen("file:");
    if (string_starts(uri, "//"))
        uri += 2 + strcspn(uri + 2, "/");
    for (; *uri; uri++) {
        bool escaped =
            *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        text_add_char(path, escaped ? (char)strtoul((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri);
        uri += escaped ? 2 : 0;
    }
}

static const json_t *indexed(const json_t *array, const json_t *index) {
    return json_is_integer(index) ? json_array_get(array, (size_t)json_integer_value(index)) : NULL;
}

static void add_artifact(const Reader *reader, const json_t *artifact, int depth, Text *path) {
    if (!json_object_get(artifact, "uri"))
        artifact = json_object_get(
            indexed(json_object_get(reader->run, "artifacts"), json_object_get(artifact, "index")),
            "location");
    const char *uri = json_get_text(artifact, "uri");
    const json_t *base = json_object_get(json_object_get(reader->run, "originalUriBaseIds"),
                                         json_get_text(artifact, "uriBaseId"));
    if (base && depth < MOST_BASES && *uri != '/' && !string_starts(uri, "file:"))
        add_artifact(reader, base, depth + 1, path);
    add_decoded(path, uri);
}

static unsigned count_in(const json_t *object, const char *name) {
    double number = json_get_number(object, name);
    return number >= 1 && number <= INT_MAX ? (unsigned)number : 0;
}

// SARIF counts a column in characters, and a place in bytes.
static unsigned column_in_bytes(const Reader *reader, Place place) {
    const char *line = sources_line(reader->sources, place).text;
    Encoding encoding =
        json_says(reader->run, "columnKind", "utf16CodeUnits") ? ENCODING_UTF16 : ENCODING_UTF32;
    size_t bytes = unicode_skip_units(line, strlen(line), place.column - 1, encoding);
    return place.column + (unsigned)(bytes - unicode_count_units(line, bytes, encoding));
}

static Place place_of(const Reader *reader, const json_t *location) {
    const json_t *physical = json_object_get(location, "physicalLocation");
    const json_t *region = json_object_get(physical, "region");
    Arena *arena = &reader->result->arena;
    Text path = {0};
    add_artifact(reader, json_object_get(physical, "artifactLocation"), 0, &path);
    Place place = {*text_string(&path) ? arena_format(arena, "%s", path.bytes) : NULL,
                   count_in(region, "startLine"), count_in(region, "startColumn")};
    if (place.file && reader->locator.find)
        place.file = reader->locator.find(reader->locator.context, place.file, arena);
    if (place.file && place.column)
        place.column = column_in_bytes(reader, place);
    text_free(&path);
    return place;
}

static const json_t *component_of(const Reader *reader, const json_t *reference) {
    const json_t *tool = json_object_get(reader->run, "tool");
    const json_t *given = json_object_get(reference, "toolComponent");
    json_t *extensions = json_object_get(tool, "extensions");
    JSON_EACH (each, extensions)
        if (json_equal(json_object_get(each, "guid"), json_object_get(given, "guid")))
            return each;
    return indexed(extensions, json_object_get(given, "index")) ?: json_object_get(tool, "driver");
}

// An id may name a part of its rule, as in `R1/md5`.
static bool names_rule(const char *id, const json_t *rule) {
    size_t length = strlen(json_get_text(rule, "id"));
    return length && strncmp(id, json_get_text(rule, "id"), length) == 0 &&
           (!id[length] || id[length] == '/');
}

// A result may give the reference's index and id in fields of its own. `item` may be NULL.
static Descriptor find_rule(const Reader *reader, const json_t *reference, const json_t *item) {
    const json_t *component = component_of(reader, reference);
    json_t *rules = json_object_get(component, "rules");
    const json_t *rule =
        indexed(rules, json_object_get(item, "ruleIndex") ?: json_object_get(reference, "index"));
    const char *id =
        json_string_value(json_object_get(item, "ruleId")) ?: json_get_text(reference, "id");
    JSON_EACH (each, rule ? NULL : rules)
        if (names_rule(id, each) && (!rule || json_says(each, "id", id)))
            rule = each;
    return (Descriptor){rule, component};
}

// What the run was told about a rule comes before the rule's own default.
static const json_t *configuration_of(const Reader *reader, const json_t *item,
                                      const json_t *rule) {
    const json_t *invocations = json_object_get(reader->run, "invocations");
    const json_t *invocation =
        json_array_size(invocations) == 1
            ? json_array_get(invocations, 0)
            : indexed(invocations,
                      json_object_get(json_object_get(item, "provenance"), "invocationIndex"));
    JSON_EACH (override, rule ? json_object_get(invocation, "ruleConfigurationOverrides") : NULL) {
        const json_t *configuration = json_object_get(override, "configuration");
        if (json_object_get(configuration, "level") &&
            find_rule(reader, json_object_get(override, "descriptor"), NULL).rule == rule)
            return configuration;
    }
    return json_object_get(rule, "defaultConfiguration");
}

static Level level_of(const Reader *reader, const json_t *item, const json_t *rule) {
    bool has_level = json_object_get(item, "level");
    if (!has_level && json_object_get(item, "kind") && !json_says(item, "kind", "fail"))
        return LEVEL_NOTE;
    const json_t *source = has_level ? item : configuration_of(reader, item, rule);
    if (json_says(source, "level", "note") || json_says(source, "level", "none"))
        return LEVEL_NOTE;
    return json_says(source, "level", "error") ? LEVEL_ERROR : LEVEL_WARNING;
}

// A message may be given by the name of one of its rule's, or of its tool's.
static const char *template_of(const json_t *message, Descriptor descriptor) {
    const char *id = json_get_text(message, "id");
    const json_t *named =
        json_object_get(json_object_get(descriptor.rule, "messageStrings"), id)
            ?: json_object_get(json_object_get(descriptor.component, "globalMessageStrings"), id);
    return json_get_text(json_object_get(message, "text") ? message : named, "text");
}

// It has {0} and so on for its arguments, and a brace of its own twice. Many tools forget the
// second, so any other brace is kept.
static const char *message_of(const json_t *owner, Descriptor descriptor, Arena *arena) {
    const json_t *message = json_object_get(owner, "message");
    const json_t *arguments = json_object_get(message, "arguments");
    Text text = {0};
    for (const char *at = template_of(message, descriptor); *at; at++) {
        size_t digits = *at == '{' ? strspn(at + 1, "0123456789") : 0;
        const char *argument =
            digits && at[digits + 1] == '}'
                ? json_string_value(json_array_get(arguments, strtoul(at + 1, NULL, 10)))
                : NULL;
        text_add_bytes(&text, argument ? argument : at, argument ? strlen(argument) : 1);
        at += argument ? digits + 1 : strchr("{}", *at) && at[1] == *at;
    }
    return arena_adopt_text(arena, &text);
}

static bool is_set_aside(const json_t *item) {
    JSON_EACH (suppression, json_object_get(item, "suppressions"))
        if (!json_object_get(suppression, "status") || json_says(suppression, "status", "accepted"))
            return true;
    return json_says(item, "kind", "pass") || json_says(item, "kind", "notApplicable") ||
           json_says(item, "baselineState", "absent");
}

static void add_result(const Reader *reader, const json_t *item) {
    Result *result = reader->result;
    const json_t *reference = json_object_get(item, "rule");
    Descriptor descriptor = find_rule(reader, reference, item);
    const char *name = json_string_value(json_object_get(item, "ruleId"))
                           ?: json_get_text(descriptor.rule ?: reference, "id");
    Finding *finding =
        result_add_finding(result, level_of(reader, item, descriptor.rule),
                           place_of(reader, json_array_get(json_object_get(item, "locations"), 0)),
                           "%s", message_of(item, descriptor, &result->arena));
    finding->rule = arena_format(&result->arena, "%s", *name ? name : "message");
    JSON_EACH (location, json_object_get(item, "relatedLocations"))
        result_add_related(result, finding, place_of(reader, location), "%s",
                           message_of(location, descriptor, &result->arena));
}

static void add_run(const Reader *reader, size_t *left_out) {
    JSON_EACH (invocation, json_object_get(reader->run, "invocations"))
        if (json_is_false(json_object_get(invocation, "executionSuccessful")) &&
            !json_array_size(json_object_get(reader->run, "results")))
            reader->result->failure = "the command's SARIF says that it did not succeed";
    JSON_EACH (item, json_object_get(reader->run, "results")) {
        if (is_set_aside(item))
            continue;
        const json_t *rule = find_rule(reader, json_object_get(item, "rule"), item).rule;
        if (messages_have_room(reader->result, level_of(reader, item, rule)))
            add_result(reader, item);
        else
            ++*left_out;
    }
}

bool sarif_read(const Text *output, Locator locator, Result *result, size_t *left_out) {
    bool found = false;
    Sources sources = {.arena = &result->arena};
    const char *at = text_string(output), *end = at + output->length;
    at += unicode_bom_length(at);
    for (int attempts = 0; at < end && attempts < MOST_ATTEMPTS;) {
        json_error_t error;
        json_t *log =
            *at == '{' ? json_loadb(at, (size_t)(end - at), JSON_DISABLE_EOF_CHECK, &error) : NULL;
        attempts += *at == '{' && !log;
        found |= json_is_array(json_object_get(log, "runs"));
        JSON_EACH (run, json_object_get(log, "runs"))
            add_run(&(Reader){run, locator, result, &sources}, left_out);
        at += log ? (size_t)error.position : strcspn(at, "\n") + 1;
        json_decref(log);
    }
    sources_free(&sources);
    return found;
}
