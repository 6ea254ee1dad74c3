// Reads `heddle: ignore KIND` comments, and matches the entries of heddle.yaml.
#include "tools/suppress.h"

#include "base/path.h"
#include "base/text.h"
#include "front/fortran/form.h"
#include "tools/baseline.h"
#include "tools/json.h"
#include "tools/rule.h"

#include <string.h>

static const char spaces[] = " \t";

static bool kind_matches(const char *named, const char *kind) {
    const Rule *rule = rule_find(kind);
    return strcmp(named, kind) == 0 || (rule && rule->group && strcmp(named, rule->group) == 0);
}

// Returns what follows `heddle: ignore`, or NULL.
static const char *find_request(const char *comment) {
    for (const char *at = comment; (at = strcasestr(at, "heddle"));) {
        at += strlen("heddle");
        at += strspn(at, ":- \t");
        if (strncasecmp(at, "ignore", strlen("ignore")) == 0)
            return at + strlen("ignore");
    }
    return NULL;
}

static const char *keep_reason(const char *rest, Arena *arena) {
    rest += strspn(rest, " \t:,;.-");
    size_t length = strlen(rest);
    while (length && strchr(spaces, rest[length - 1]))
        length--;
    return length ? arena_copy(arena, rest, length) : NULL;
}

static void warn_of_comment(Judge *judge, Place place, const char *kind) {
    LIST_EACH (known, &judge->warned)
        if (known->line == place.line && strcmp(known->file, place.file) == 0)
            return;
    LIST_ADD(&judge->warned, place);
    result_add_finding(judge->result, LEVEL_WARNING, place,
                       "this comment names no kind of fault, so it has no effect; write "
                       "'heddle: ignore %s'",
                       kind);
}

// heddle: ignore KIND [, KIND]... [REASON]
static Excuse read_comment(Judge *judge, Place place, const char *kind) {
    const char *request = find_request(sources_line(judge->sources, place).comment), *rest = NULL;
    bool matches = false;
    for (const char *at = request; at; at = *rest == ',' ? rest + 1 : NULL) {
        at += strspn(at, ":- \t");
        size_t length = strcspn(at, " \t,:;.(");
        const char *named = rule_recognize(at, length);
        if (!named)
            break;
        matches |= kind_matches(named, kind);
        rest = at + length;
    }
    if (request && !rest)
        warn_of_comment(judge, place, kind);
    if (!matches)
        return (Excuse){0};
    return (Excuse){EXCUSE_COMMENT, place, keep_reason(rest, &judge->result->arena)};
}

// On the line, or in the lines of comment just above it.
static Excuse find_comment(Judge *judge, Place place, const char *kind) {
    for (;;) {
        Excuse excuse = read_comment(judge, place, kind);
        if (excuse.kind || place.line-- <= 1)
            return excuse;
        SourceLine above = sources_line(judge->sources, place);
        if (!above.comment[0] || above.code[strspn(above.code, spaces)])
            return excuse;
    }
}

// A variable stands for its fields and elements too.
static bool variable_matches(const char *pattern, const char *name) {
    bool matches = false;
    for (size_t length = 1; !matches && name[length - 1]; length++) {
        if (!strchr(".[-(%", name[length]))
            continue;
        char *whole = string_format("%.*s", (int)length, name);
        matches = wildcards_match(pattern, whole);
        free(whole);
    }
    return matches;
}

static bool file_matches(const Suppressions *suppressions, const char *pattern, const char *file) {
    char *real = realpath(file, NULL);
    const char *path = real ? real : file;
    char *relative = *pattern != '/' && *path == '/' && suppressions->folder
                         ? path_relative(suppressions->folder, path)
                         : NULL;
    bool matches = path_matches(pattern, relative ? relative : path);
    free(relative);
    free(real);
    return matches;
}

static bool entry_matches(const Suppressions *suppressions, const Suppression *entry,
                          const Suspect *suspect) {
    if (!kind_matches(entry->kind, suspect->kind))
        return false;
    bool variable = !entry->variable, function = !entry->function, place = !entry->file;
    LIST_EACH (name, &suspect->variables)
        variable = variable || variable_matches(entry->variable, *name);
    LIST_EACH (name, &suspect->functions)
        function = function || wildcards_match(entry->function, *name);
    LIST_EACH (at, &suspect->places)
        place = place || (at->file && (!entry->line || entry->line == at->line) &&
                          file_matches(suppressions, entry->file, at->file));
    return variable && function && place;
}

// A pattern with no slash holds in every folder.
static bool is_among(const Suppressions *suppressions, const Arguments *patterns,
                     const char *file) {
    LIST_EACH (pattern, patterns)
        if (strcmp(*pattern, ".") == 0 || file_matches(suppressions, *pattern, file) ||
            (!strchr(*pattern, '/') && wildcards_match(*pattern, basename(file))))
            return true;
    return false;
}

bool suppressions_admit(const Suppressions *suppressions, const char *file) {
    return !suppressions || !file ||
           ((!suppressions->only.count || is_among(suppressions, &suppressions->only, file)) &&
            !is_among(suppressions, &suppressions->except, file));
}

static void suspect_free(Suspect *suspect) {
    LIST_FREE(&suspect->variables);
    LIST_FREE(&suspect->places);
    LIST_FREE(&suspect->functions);
    LIST_FREE(&suspect->lines);
}

Excuse judge_novelty(Judge *judge, Suspect *suspect) {
    bool is_wanted = !suspect->lines.count;
    LIST_EACH (line, &suspect->lines)
        is_wanted |= suppressions_admit(judge->suppressions, line->place.file);
    ExcuseKind kind = !is_wanted                      ? EXCUSE_PATH
                      : baseline_mark(judge, suspect) ? EXCUSE_BASELINE
                                                      : EXCUSE_NONE;
    suspect_free(suspect);
    return (Excuse){.kind = kind};
}

Excuse judge_suspect(Judge *judge, Suspect *suspect) {
    const Suppressions *suppressions = judge->suppressions;
    Excuse excuse = {0};
    LIST_EACH (place, &suspect->places)
        if (!excuse.kind && place->file && !(suppressions && suppressions->distrusts_source))
            excuse = find_comment(judge, *place, suspect->kind);
    if (suppressions)
        LIST_EACH (entry, &suppressions->entries)
            if (!excuse.kind && entry_matches(suppressions, entry, suspect))
                excuse = entry->excuse;
    if (!excuse.kind)
        return judge_novelty(judge, suspect);
    suspect_free(suspect);
    return excuse;
}

void judge_free(Judge *judge) {
    LIST_FREE(&judge->warned);
}

void suppression_offer(Finding *finding, Sources *sources) {
    Arena *arena = sources->arena;
    Edit edit = sources_line_above(sources, finding->place,
                                   arena_format(arena, "%s heddle: ignore %s",
                                                fortran_is_source(finding->place.file) ? "!" : "//",
                                                finding->rule));
    edit.title = arena_format(arena, "Suppress this %s with a comment", finding->rule);
    edit.suppresses = true;
    if (edit.text)
        LIST_ADD(&finding->edits, edit);
}

static const struct {
    const char *name, *phrase;
} ways[] = {
    [EXCUSE_COMMENT] = {"comment", "by a comment"},
    [EXCUSE_PROJECT] = {"heddle.yaml", "in heddle.yaml"},
    [EXCUSE_CALL] = {"call", "by Cilksan's calls"},
    [EXCUSE_BASELINE] = {"baseline", "in the baseline"},
    [EXCUSE_PATH] = {"path", "in files that are left out"},
};

json_t *excuse_json(Excuse excuse) {
    json_t *object =
        json_pack("{ss so}", "by", ways[excuse.kind].name, "reason", json_text(excuse.reason));
    return excuse.place.file ? json_set_place(object, excuse.place) : object;
}

size_t suppressed_count(const Result *result, ExcuseKind kind) {
    size_t count = 0;
    LIST_EACH (finding, &result->suppressed)
        count += finding->excuse.kind == kind;
    return count;
}

void suppressed_add_figure(Result *result) {
    Text meaning = {0};
    for (ExcuseKind way = EXCUSE_COMMENT; way < COUNT_OF(ways); way++)
        if (suppressed_count(result, way))
            text_print(&meaning, "%s%zu %s", meaning.length ? ", " : "",
                       suppressed_count(result, way), ways[way].phrase);
    if (meaning.length)
        result_add_figure(result, "suppressed",
                          arena_format(&result->arena, "%zu", result->suppressed.count),
                          text_string(&meaning));
    text_free(&meaning);
}
