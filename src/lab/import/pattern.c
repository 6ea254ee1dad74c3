// The lines of a log that match a pattern such as `{variant} took {seconds}`.
#include "lab/import/durations.h"
#include "lab/import/ledger.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

enum {
    LONGEST_LINE = 2000, // and pattern
    MOST_GROUPS = 32,
};

typedef struct {
    Text expression;
    size_t groups[FIELD_COUNT]; // of each heading
    size_t group_count;
} Pattern;

static bool refuse(Ledger *ledger, const char *message) {
    ledger->import->failure->place = ledger->import->rule->pattern.place;
    failure_hint(ledger->import->failure, "write it as in '{variant} took {seconds}'");
    return failure_set(ledger->import->failure, FAILURE_USAGE, "%s", message);
}

static bool is_fixed_text(const char *from, const char *to) {
    return from + strspn(from, " \t") < to;
}

// A name is one word, unless fixed text stands on both its sides.
static void add_field(Pattern *pattern, Field field, bool is_enclosed) {
    if (field == FIELD_SECONDS) {
        text_add(&pattern->expression, "([-+]?[0-9]*[.,]?[0-9]+([.,:m][0-9]+)*([eE][-+]?[0-9]+)?)(["
                                       " \t]*(n|u|m|µ|μ)?s(ec|ecs|econds)?)?");
        pattern->group_count += 6;
        return;
    }
    text_add(&pattern->expression, field == FIELD_WORKERS ? "([0-9]+)"
                                   : is_enclosed          ? "(.+)"
                                                          : "([^ \t]+)");
    pattern->group_count++;
}

static bool add_hole(Ledger *ledger, Pattern *pattern, const char *before, const char *hole,
                     size_t length) {
    if (!length) {
        text_add(&pattern->expression, ".*");
        return true;
    }
    Field field = field_named(hole + 1, length);
    const char *name = LEDGER_FORMAT("%.*s", (int)length, hole + 1), *after = hole + length + 2;
    if (field == FIELD_COUNT)
        return refuse(
            ledger,
            LEDGER_FORMAT(
                "{%s} is none of seconds, variant, dataset, workers, host, interval, run and state",
                name));
    if (LAB_FIND(&ledger->headings, name))
        return refuse(ledger, LEDGER_FORMAT("the pattern has {%s} twice", name));
    pattern->groups[ledger->headings.count] = pattern->group_count + 1;
    LIST_ADD(&ledger->headings, name);
    add_field(pattern, field,
              is_fixed_text(before, hole) && is_fixed_text(after, strchrnul(after, '{')));
    return true;
}

static bool translate(Ledger *ledger, Pattern *pattern, const char *text) {
    const char *before = text;
    if (strlen(text) > LONGEST_LINE)
        return refuse(ledger, "a pattern may have 2,000 bytes");
    for (const char *at = text; *at; at++) {
        size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz");
        if (*at == '{' && at[length + 1] == '}') {
            if (!add_hole(ledger, pattern, before, at, length))
                return false;
            at += length + 1;
            before = at + 1;
        } else if (*at == ' ' || *at == '\t') {
            text_add(&pattern->expression, "[ \t]+");
            at += strspn(at, " \t") - 1;
        } else {
            bool is_anchor = (*at == '^' && at == text) || (*at == '$' && !at[1]);
            text_print(&pattern->expression, "%s%c",
                       !is_anchor && strchr(".[\\()*+?{|^$", *at) ? "\\" : "", *at);
        }
    }
    return LAB_FIND(&ledger->headings, "seconds") || refuse(ledger, "a pattern needs {seconds}");
}

// A unit that follows a time is its own, even if the pattern spells it out.
static size_t unit_length(const char *at) {
    size_t blanks = strspn(at, " \t"), length = 0;
    while (isalpha((unsigned char)at[blanks + length]) || at[blanks + length] & 0x80)
        length++;
    return unit_named(at + blanks, length) ? blanks + length : 0;
}

static void add_row(Ledger *ledger, const Pattern *pattern, const char *line,
                    const regmatch_t *matches) {
    for (size_t i = 0; i < ledger->headings.count; i++) {
        regmatch_t match = matches[pattern->groups[i]];
        const char *start = line + match.rm_so, *end = line + match.rm_eo;
        if (strcmp(ledger->headings.items[i], "seconds") == 0)
            end += unit_length(end);
        start += strspn(start, " \t");
        while (end > start && isblank((unsigned char)end[-1]))
            end--;
        LIST_ADD(&ledger->values, arena_copy(&ledger->import->arena, start,
                                             end > start ? (size_t)(end - start) : 0));
    }
}

static void match_lines(Ledger *ledger, const Pattern *pattern, const regex_t *expression,
                        const char *text) {
    char line[LONGEST_LINE + 1];
    size_t too_long = 0;
    for (unsigned number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        regmatch_t matches[MOST_GROUPS];
        snprintf(line, sizeof line, "%.*s", length > LONGEST_LINE ? 0 : (int)length, text);
        too_long += length > LONGEST_LINE;
        if (regexec(expression, line, MOST_GROUPS, matches, 0) == 0) {
            add_row(ledger, pattern, line, matches);
            LIST_ADD(&ledger->lines, number);
        }
        text += length + (text[length] == '\n');
    }
    if (too_long)
        LIST_ADD(&ledger->import->notes,
                 LEDGER_FORMAT("%s: lines of more than 2,000 bytes were not read (%zu)",
                               ledger->path, too_long));
}

bool ledger_read_pattern(Ledger *ledger, const char *text) {
    Pattern pattern = {0};
    regex_t expression;
    const char *given = ledger->import->rule->pattern.text;
    ledger->is_exact = true;
    bool fine = translate(ledger, &pattern, given) &&
                (regcomp(&expression, pattern.expression.bytes, REG_EXTENDED) == 0 ||
                 refuse(ledger, "this pattern is too complex"));
    text_free(&pattern.expression);
    if (!fine)
        return false;
    match_lines(ledger, &pattern, &expression, text);
    regfree(&expression);
    return ledger->lines.count || ledger_refuse(ledger, 0, "no line matches '%s'", given);
}
