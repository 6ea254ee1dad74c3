#include "project/outputs.h"

#include "base/file.h"
#include "base/path.h"
#include "project/job.h"

#include <ctype.h>
#include <math.h>
#include <regex.h>
#include <string.h>

enum {
    SHOWN = 70,         // bytes of a line that differs
    TELLING_DIGITS = 4, // so many do not come twice in a time by chance
    MOST_WORDS = 63,
    LEAD = 20, // of those, before the difference
};

typedef LIST(regex_t) Patterns;

typedef struct {
    const char *start, *end;
    size_t number;
} Line;

static int compile(const char *pattern, regex_t *compiled) {
    return regcomp(compiled, pattern, REG_EXTENDED | REG_NOSUB);
}

bool output_rules_check(const OutputRules *rules, Failure *failure) {
    LIST_EACH (pattern, &rules->ignored) {
        regex_t compiled;
        char reason[100];
        int error = compile(*pattern, &compiled);
        if (error) {
            regerror(error, &compiled, reason, sizeof reason);
            return failure_set(failure, FAILURE_USAGE, "'%s' is not a regular expression: %s",
                               *pattern, reason);
        }
        regfree(&compiled);
    }
    return true;
}

static Patterns patterns_new(const OutputRules *rules) {
    Patterns patterns = {0};
    regex_t compiled;
    LIST_EACH (pattern, &rules->ignored)
        if (compile(*pattern, &compiled) == 0)
            LIST_ADD(&patterns, compiled);
    return patterns;
}

static void patterns_free(Patterns *patterns) {
    LIST_EACH (pattern, patterns)
        regfree(pattern);
    LIST_FREE(patterns);
}

Outputs outputs_gather(const OutputRules *rules, Text *output, Text *errors, const char *folder) {
    Outputs outputs = {0};
    LIST_ADD(&outputs, (Output){"standard output", .text = *output});
    LIST_ADD(&outputs, (Output){"standard error", .text = *errors});
    *output = *errors = (Text){0};
    LIST_EACH (name, &rules->files) {
        char *path = path_join(folder, *name);
        Output file = {.name = *name};
        file.is_missing = !file_read(path, &file.text);
        LIST_ADD(&outputs, file);
        free(path);
    }
    return outputs;
}

// A zeroed line is the one before the first. Its start is NULL past the last.
static Line next_line(const Text *text, const Patterns *patterns, Line line) {
    const char *start = text_string(text), *end = start + text->length;
    for (bool is_ignored = true; is_ignored;) {
        line.start = line.number++ ? line.end + 1 : start;
        if (line.start >= end)
            return (Line){NULL, end, line.number};
        line.end = memchr(line.start, '\n', (size_t)(end - line.start)) ?: end;
        is_ignored = false;
        LIST_EACH (pattern, patterns)
            is_ignored |=
                regexec(pattern, line.start, 1, &(regmatch_t){0, (regoff_t)(line.end - line.start)},
                        REG_STARTEND) == 0;
    }
    return line;
}

static bool starts_number(const char *at) {
    at += *at == '-' || *at == '+';
    return isdigit((unsigned char)at[*at == '.']);
}

// Moves both to where they first differ. Under a tolerance, so may the padding before a number.
static bool lines_agree(Line *one, Line *other, double tolerance) {
    while (one->start < one->end && other->start < other->end) {
        const char *left = one->start + strspn(one->start, " "),
                   *right = other->start + strspn(other->start, " ");
        if (tolerance > 0 && starts_number(left) && starts_number(right)) {
            char *left_end, *right_end;
            double x = strtod(left, &left_end), y = strtod(right, &right_end);
            if (x != y && !(fabs(x - y) <= tolerance * fmax(1, fmin(fabs(x), fabs(y)))))
                return false;
            one->start = left_end;
            other->start = right_end;
        } else if (*one->start == *other->start) {
            one->start++;
            other->start++;
        } else {
            return false;
        }
    }
    return one->start >= one->end && other->start >= other->end;
}

// Takes it off the line. It is empty past the last.
static Line take_word(Line *line) {
    while (line->start < line->end && isspace((unsigned char)*line->start))
        line->start++;
    Line word = {line->start, line->start, line->number};
    while (word.end < line->end && !isspace((unsigned char)*word.end))
        word.end++;
    line->start = word.end;
    return word;
}

static bool is_telling(Line word) {
    size_t digits = 0;
    for (const char *at = word.start; at < word.end; at++)
        digits += isdigit((unsigned char)*at) && (digits || *at != '0');
    return digits >= TELLING_DIGITS;
}

// A bit for each word that differs; all of them if the words cannot be paired.
static uint64_t find_changes(Line one, Line other, double tolerance, bool only_telling) {
    uint64_t changes = 0;
    for (int i = 0; i <= MOST_WORDS; i++) {
        Line left = take_word(&one), right = take_word(&other);
        if (left.start == left.end || right.start == right.end)
            return left.start == left.end && right.start == right.end ? changes : UINT64_MAX;
        if ((!only_telling || is_telling(left)) && !lines_agree(&left, &right, tolerance))
            changes |= UINT64_C(1) << i;
    }
    return UINT64_MAX;
}

// In `fib 196418 in 0.53 s`, the result still counts. A short number may be a time that came twice.
static bool results_agree(const Output *reference, Line one, Line other, double tolerance) {
    uint64_t changes = find_changes(one, other, tolerance, true);
    return changes == UINT64_MAX || !(changes & ~map_get(&reference->changing, one.number));
}

static char *excerpt(Line line, const char *difference) {
    if (!line.start)
        return string_copy("nothing");
    const char *start =
        difference && difference - line.start > LEAD && line.end - line.start > SHOWN
            ? difference - LEAD
            : line.start;
    bool is_cut = line.end - start > SHOWN;
    return string_format("'%s%.*s%s'", start > line.start ? "..." : "",
                         is_cut ? SHOWN : (int)(line.end - start), start, is_cut ? "..." : "");
}

static char *compare_output(const OutputRules *rules, const Patterns *patterns,
                            const Output *reference, const Output *actual) {
    if (reference->is_missing || actual->is_missing)
        return string_format("%s did not write %s", actual->is_missing ? "it" : "the reference",
                             reference->name);
    Line one = {0}, other = {0};
    for (size_t unsteady = 0;;) {
        one = next_line(&reference->text, patterns, one);
        other = next_line(&actual->text, patterns, other);
        if (!one.start && !other.start)
            return NULL;
        bool is_unsteady = unsteady < reference->unsteady.count &&
                           reference->unsteady.items[unsteady] == one.number;
        unsteady += is_unsteady;
        Line left = one, right = other;
        if (one.start && other.start &&
            (is_unsteady ? results_agree(reference, one, other, rules->tolerance)
                         : lines_agree(&left, &right, rules->tolerance)))
            continue;
        char *expected = excerpt(one, left.start), *found = excerpt(other, right.start);
        char *difference = string_format("line %zu of %s has %s, where the reference has %s",
                                         other.number, actual->name, found, expected);
        free(expected);
        free(found);
        return difference;
    }
}

char *outputs_compare(const OutputRules *rules, const Outputs *reference, const Outputs *actual) {
    Patterns patterns = patterns_new(rules);
    char *difference = NULL;
    for (size_t i = 0; i < reference->count && i < actual->count && !difference; i++)
        difference = compare_output(rules, &patterns, &reference->items[i], &actual->items[i]);
    patterns_free(&patterns);
    return difference;
}

static const char *write_for_checker(const Scratch *scratch, const char *name, const Text *text,
                                     Arena *arena) {
    const char *path = arena_format(arena, "%s/%s", scratch->path, name);
    return file_write(path, text_string(text), text->length) ? path : NULL;
}

char *outputs_judge(const OutputRules *rules, const Outputs *reference, const Outputs *actual,
                    const char *folder, const Scratch *scratch) {
    if (!rules->checker)
        return outputs_compare(rules, reference, actual);
    Arena arena = {0};
    Text said = {0};
    const char *own = write_for_checker(scratch, "output", &actual->items[0].text, &arena),
               *right = write_for_checker(scratch, "reference", &reference->items[0].text, &arena);
    JobOptions job = {"/bin/sh", .folder = folder, .input = -1, .scratch = scratch,
                      .limits = limits_default()};
    ARGUMENTS_ADD(&job.arguments, "sh", "-c", rules->checker, "checker", own, right);
    bool passes = own && right && job_run(job, &said, &said).kind == FAILURE_NONE;
    char *difference =
        passes ? NULL
               : string_format("the checker refused its output%s%.*s", said.length ? ": " : "",
                               (int)strcspn(text_string(&said), "\n"), text_string(&said));
    LIST_FREE(&job.arguments);
    text_free(&said);
    arena_free(&arena);
    return difference;
}

size_t outputs_mark_unsteady(const OutputRules *rules, Outputs *reference, const Outputs *again) {
    Patterns patterns = patterns_new(rules);
    size_t steady = 0;
    for (size_t i = 0; i < reference->count; i++) {
        Output *output = &reference->items[i];
        for (Line one = {0}, other = {0};
             (one = next_line(&output->text, &patterns, one)).start &&
             (other = next_line(&again->items[i].text, &patterns, other)).start;) {
            Line left = one, right = other;
            if (lines_agree(&left, &right, rules->tolerance)) {
                steady++;
                continue;
            }
            LIST_ADD(&output->unsteady, one.number);
            map_set(&output->changing, one.number,
                    map_get(&output->changing, one.number) |
                        (find_changes(one, other, rules->tolerance, false) ?: UINT64_MAX));
        }
    }
    patterns_free(&patterns);
    return steady;
}

void outputs_free(Outputs *outputs) {
    LIST_EACH (output, outputs) {
        text_free(&output->text);
        LIST_FREE(&output->unsteady);
        map_free(&output->changing);
    }
    LIST_FREE(outputs);
}
