#include "tools/baseline.h"

#include "base/unicode.h"
#include "tools/json.h"

#include <ctype.h>
#include <string.h>

enum {
    VERSION = 1
};

// The caller frees it.
static char *key_of(const json_t *mark) {
    Text key = {0};
    text_print(&key, "%s\n%s\n%s\n", json_get_text(mark, "kind"), json_get_text(mark, "variable"),
               json_get_text(mark, "function"));
    for (const char *at = json_get_text(mark, "code"); *at; at++)
        if (!strchr(" \t{}", *at))
            text_add_char(&key, *at);
    return text_release(&key);
}

// As in "the block allocated at src/grid.c:12".
static json_t *without_places(const char *name) {
    Text text = {0};
    for (const char *at = name; *at; at++) {
        if (*at != ':' || !isdigit((unsigned char)at[1])) {
            text_add_char(&text, *at);
            continue;
        }
        const char *start = text_string(&text),
                   *lead = strstr(start, " at ") ?: strrchr(start, ' ');
        if (lead && text.bytes)
            text.bytes[text.length = (size_t)(lead - start)] = 0;
        at += strspn(at + 1, "0123456789");
    }
    json_t *value = json_text(text_string(&text));
    text_free(&text);
    return value;
}

static json_t *with_single_spaces(const char *code) {
    Text text = {0};
    for (const char *at = code; *(at += strspn(at, " \t\r")); at += strcspn(at, " \t\r"))
        text_print(&text, "%s%.*s", text.length ? " " : "", (int)strcspn(at, " \t\r"), at);
    json_t *value = json_text(text_string(&text));
    text_free(&text);
    return value;
}

static bool is_same_code(const char *one, const char *other) {
    for (;; one++, other++) {
        one += strspn(one, " \t\r{}");
        other += strspn(other, " \t\r{}");
        if (*one != *other || !*one)
            return *one == *other;
    }
}

// Of the line, in its function, which is taken to end at a brace in the first column.
static json_int_t count_copies(Sources *sources, Place place) {
    const char *code = sources_line(sources, place).code;
    unsigned last = sources_count_lines(sources, place.file);
    json_int_t copies = 1;
    if (is_same_code(code, ""))
        return copies;
    for (int step = -1; step <= 1; step += 2) {
        for (Place at = place; (at.line += (unsigned)step) >= 1 && at.line <= last;) {
            const char *other = sources_line(sources, at).code;
            if (*other == '}')
                break;
            copies += is_same_code(code, other);
        }
    }
    return copies;
}

static double copies_of(const json_t *mark) {
    return json_get_number(mark, "copies") ?: 1;
}

bool baseline_mark(Judge *judge, const Suspect *suspect) {
    Result *result = judge->result;
    const json_t *baseline = judge->suppressions ? judge->suppressions->baseline : NULL;
    bool is_old = suspect->lines.count;
    result->marks = result->marks ?: json_array();
    LIST_EACH (line, &suspect->lines) {
        json_t *mark = json_pack(
            "{so so so so so}", "file", json_text(line->place.file), "function",
            json_text(line->function ?: ""), "kind", json_text(suspect->kind), "variable",
            without_places(suspect->variables.count ? *suspect->variables.items ?: "" : ""), "code",
            with_single_spaces(sources_line(judge->sources, line->place).code));
        json_int_t copies = count_copies(judge->sources, line->place);
        if (copies > 1)
            json_object_set_new(mark, "copies", json_integer(copies));
        char *key = key_of(mark);
        const json_t *old = json_object_get(baseline, key);
        is_old &= old && copies_of(mark) <= copies_of(old);
        json_array_append_new(result->marks, mark);
        free(key);
    }
    return is_old;
}

static bool are_marks(json_t *list) {
    JSON_EACH (mark, list)
        if (!json_is_object(mark))
            return false;
    return json_is_array(list);
}

json_t *baseline_parse(const Text *text, json_error_t *error) {
    size_t start = unicode_bom_length(text_string(text));
    json_t *document = json_loadb(text_string(text) + start, text->length - start, 0, error),
           *baseline = NULL;
    json_t *marks = json_object_get(document, "marks");
    bool is_ours = json_get_number(document, "version") == VERSION && are_marks(marks);
    if (document && !is_ours) {
        error->line = 0;
        snprintf(error->text, sizeof error->text, "%s",
                 json_get_number(document, "version") > VERSION
                     ? "it needs a newer Heddle"
                     : "it lacks \"version\" or \"marks\", a list of objects");
    }
    baseline = is_ours ? json_object() : NULL;
    JSON_EACH (mark, is_ours ? marks : NULL) {
        char *key = key_of(mark);
        const json_t *twin = json_object_get(baseline, key);
        if (!twin || copies_of(twin) < copies_of(mark))
            json_object_set(baseline, key, mark);
        free(key);
    }
    json_decref(document);
    return baseline;
}

size_t baseline_add_missing(json_t *marks, json_t *baseline) {
    json_t *missing = json_copy(baseline), *earlier;
    JSON_EACH (mark, marks) {
        char *key = key_of(mark);
        json_object_del(missing, key);
        free(key);
    }
    const char *key;
    json_object_foreach (missing, key, earlier)
        json_array_append(marks, earlier);
    size_t count = json_object_size(missing);
    json_decref(missing);
    return count;
}

size_t baseline_format(json_t *marks, Text *text) {
    Arena arena = {0};
    Arguments lines = {0};
    size_t count = 0;
    JSON_EACH (mark, marks)
        LIST_ADD(&lines, arena_adopt(&arena, json_dumps(mark, 0)));
    arguments_sort(&lines);
    text_print(text, "{\"version\": %d, \"marks\": [", VERSION);
    LIST_EACH (line, &lines)
        if (line == lines.items || strcmp(line[-1], *line) != 0)
            text_print(text, "%s\n%s", count++ ? "," : "", *line);
    text_add(text, "\n]}\n");
    LIST_FREE(&lines);
    arena_free(&arena);
    return count;
}
