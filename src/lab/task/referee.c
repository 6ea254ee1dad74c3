// Lines that differ between runs of the reference itself, such as timings, cannot count.
#include "lab/task/referee.h"

#include "base/memory.h"
#include "tools/json.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_ENCORES = 2,
    MOST_QUOTED = 200, // bytes of a line
};

static void keep_expected(Referee *referee, const Outputs *outputs) {
    LIST_EACH (output, outputs) {
        Output copy = {output->name, .is_missing = output->is_missing};
        text_add_bytes(&copy.text, text_string(&output->text), output->text.length);
        LIST_ADD(&referee->expected, copy);
    }
    referee->has_expected = true;
    referee->steady_lines = SIZE_MAX;
}

static int compare_numbers(const void *one, const void *other) {
    return COMPARE(*(const size_t *)one, *(const size_t *)other);
}

static void learn(Referee *referee, const Outputs *again) {
    referee->steady_lines =
        outputs_mark_unsteady(&referee->reference->track->rules, &referee->expected, again);
    LIST_EACH (output, &referee->expected) {
        size_t kept = 0;
        LIST_SORT(&output->unsteady, compare_numbers);
        LIST_EACH (line, &output->unsteady)
            if (!kept || output->unsteady.items[kept - 1] != *line)
                output->unsteady.items[kept++] = *line;
        output->unsteady.count = kept;
    }
}

static char *find_missing_file(const Referee *referee) {
    LIST_EACH (output, &referee->expected)
        if (output->is_missing)
            return string_format("it did not write '%s', which 'check' lists", output->name);
    return NULL;
}

char *referee_judge(Referee *referee, const Entrant *entrant, const Outcome *outcome) {
    const Track *track = entrant->track;
    const OutputRules *rules = &track->rules;
    if (referee->is_off)
        return NULL;
    if (!referee->has_expected)
        keep_expected(referee, &outcome->outputs);
    else if (entrant == referee->reference && !rules->checker)
        learn(referee, &outcome->outputs);
    if (entrant == referee->reference && !rules->checker)
        return find_missing_file(referee);
    for (;;) {
        char *difference = outputs_judge(rules, &referee->expected, &outcome->outputs,
                                         outcome->folder, &track->scratch);
        if (!difference || rules->checker || referee->encores++ >= MOST_ENCORES)
            return difference;
        free(difference);
        Outcome encore = entrant_run(referee->reference);
        if (!encore.failure.kind)
            learn(referee, &encore.outputs);
        outcome_free(&encore);
    }
}

// A result may share its line with a timing, which the user can tell only by seeing the line.
static char *quote_unsteady_line(const Outputs *outputs) {
    LIST_EACH (output, outputs) {
        if (!output->unsteady.count)
            continue;
        const char *line = text_string(&output->text);
        for (size_t number = 1; number < *output->unsteady.items && strchr(line, '\n'); number++)
            line = strchr(line, '\n') + 1;
        char *quoted = string_format("%.*s", (int)strnlen(line, MOST_QUOTED), line);
        quoted[strcspn(quoted, "\n")] = 0;
        // Tasks then agree on the warning, and it is given once.
        size_t kept = 0;
        for (const char *at = quoted; *at; at++)
            if (!isdigit((unsigned char)*at) || !kept || quoted[kept - 1] != '#')
                quoted[kept++] = isdigit((unsigned char)*at) ? '#' : *at;
        quoted[kept] = 0;
        return quoted;
    }
    return NULL;
}

void referee_add_warning(const Referee *referee, json_t *warnings) {
    size_t unsteady = 0, bytes = 0;
    LIST_EACH (output, &referee->expected) {
        unsteady += output->unsteady.count;
        bytes += output->text.length;
    }
    const char *name = referee->reference->variant->name;
    char *warning = NULL;
    if (!referee->has_expected || referee->reference->track->rules.checker)
        return;
    char *line = quote_unsteady_line(&referee->expected);
    if (unsteady && !referee->steady_lines)
        warning = string_format("no line of output is the same in two runs of '%s', so nothing was "
                                "checked; give 'check' a 'tolerance' or a 'checker'",
                                name);
    else if (unsteady)
        warning = string_format("output that varies between runs of '%s' was not checked, such as "
                                "the line '%s'; print timings on lines of their own, and list "
                                "those under 'check: { ignore: ... }'",
                                name, line);
    else if (!bytes)
        warning = string_format("'%s' prints nothing, so nothing was checked; name its results "
                                "under 'check: { files: ... }'",
                                name);
    if (warning)
        json_array_append_new(warnings, json_text(warning));
    free(warning);
    free(line);
}

void referee_free(Referee *referee) {
    outputs_free(&referee->expected);
}
