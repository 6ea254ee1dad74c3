// The verbs' options.
#include "base/spelling.h"
#include "base/strings.h"
#include "cli/lab/lab.h"

#include <string.h>

typedef struct {
    Lab *lab;
    const char *name, *value; // the first without its dashes
} Given;

static bool is(const Given *given, const char *name) {
    return strcmp(given->name, name) == 0;
}

static bool refuse(const Given *given, const char *wanted) {
    return failure_set(&given->lab->failure, FAILURE_USAGE, "--%s takes %s, not '%s'", given->name,
                       wanted, given->value);
}

static bool read_whole(const Given *given, const char *word, long least, long most, long *number) {
    char *end;
    *number = strtol(word, &end, 10);
    return (end > word && !*end && *number >= least && *number <= most) ||
           refuse(given,
                  arena_format(&given->lab->arena, "a whole number from %ld to %ld", least, most));
}

static bool ask(const Given *given, const char *key, json_t *value) {
    return json_object_set_new(given->lab->request, key, value) == 0 ||
           refuse(given, "text in UTF-8");
}

static bool ask_also(const Given *given, const char *key, json_t *value) {
    json_object_update_missing_new(given->lab->request, json_pack("{s[]}", key));
    return json_array_append_new(json_object_get(given->lab->request, key), value) == 0 ||
           refuse(given, "text in UTF-8");
}

static bool take_name(const Given *given) {
    Query *query = &given->lab->query;
    LIST_ADD(is(given, "variant")   ? &query->variants
             : is(given, "dataset") ? &query->datasets
             : is(given, "host")    ? &query->hosts
                                    : &query->intervals,
             given->value);
    return true;
}

static bool take_workers(const Given *given) {
    char *rest = arena_format(&given->lab->arena, "%s", given->value);
    long count;
    for (const char *word; (word = strsep(&rest, ","));) {
        if (!read_whole(given, word, 1, 4096, &count))
            return false;
        ask_also(given, "workers", json_integer(count));
        LIST_ADD(&given->lab->query.workers, arena_format(&given->lab->arena, "%ld", count));
    }
    return true;
}

static bool take_count(const Given *given) {
    long count;
    return read_whole(given, given->value, is(given, "runs"),
                      is(given, "depth")  ? 8
                      : is(given, "runs") ? 1000000
                                          : 1000,
                      &count) &&
           ask(given, is(given, "warmup") ? "warmups" : given->name, json_integer(count));
}

static bool take_seconds(const Given *given) {
    double seconds;
    return limits_parse_seconds(given->value, &seconds)
               ? ask(given, given->name, json_real(seconds))
               : refuse(given, "a number of seconds above zero");
}

static bool take_pinning(const Given *given) {
    const char *value = given->value;
    return strcmp(value, "close") == 0 || strcmp(value, "spread") == 0 || strcmp(value, "none") == 0
               ? ask(given, "pin", json_string(value))
               : refuse(given, "close, spread or none");
}

static bool take_rule(const Given *given) {
    return *given->value && !strchr(given->value, '\n')
               ? ask_also(given, "rules",
                          json_sprintf("%c%s", is(given, "sensor") ? '+' : '-', given->value))
               : refuse(given, "an interval, a pattern or FILE:LINE");
}

static bool take_reference(const Given *given) {
    given->lab->query.reference = given->value;
    return ask(given, "reference", json_string(given->value));
}

json_int_t lab_read_sweep(Lab *lab, const char *word) {
    char *end;
    json_int_t sweep = strtoll(word, &end, 10);
    if (!*end && sweep > 0)
        return sweep;
    return failure_set(&lab->failure, FAILURE_USAGE,
                       "'%s' is not a sweep's number; 'heddle lab status' lists them", word);
}

static bool take_sweep(const Given *given) {
    Query *query = &given->lab->query;
    json_int_t sweep = lab_read_sweep(given->lab, given->value);
    *(is(given, "sweep") ? &query->sweep : &query->against) = sweep;
    return sweep;
}

static bool take_setting(const Given *given) {
    Lab *lab = given->lab;
    bool imports = lab->verb->run == lab_import;
    LIST_ADD(is(given, "set") ? &lab->rule.values
             : imports        ? &lab->rule.columns
                              : &lab->query.columns,
             (Setting){.text = given->value});
    return true;
}

static bool take_text(const Given *given) {
    Lab *lab = given->lab;
    const struct {
        const char *name, **text;
    } texts[] = {
        {"sort", &lab->query.sort},
        {"template", &lab->query.template},
        {"threshold", &lab->query.threshold.text},
        {"database", &lab->database},
        {"rule", &lab->rule_name},
        {"pattern", &lab->rule.pattern.text},
        {"unit", &lab->rule.unit.text},
        {"decimal", &lab->rule.decimal.text},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (is(given, texts[i].name))
            *texts[i].text = given->value;
    return *given->value || refuse(given, "some text");
}

static bool take_switch(const Given *given) {
    Lab *lab = given->lab;
    lab->wants_help |= is(given, "help");
    lab->is_fresh |= is(given, "fresh");
    lab->detaches |= is(given, "detach");
    lab->may_write |= is(given, "write");
    lab->form = is(given, "json")       ? FORM_JSON
                : is(given, "csv")      ? FORM_CSV
                : is(given, "markdown") ? FORM_MARKDOWN
                                        : lab->form;
    return true;
}

#define CHOOSERS "run report show history"
#define REPORTERS "run resume retry report"

typedef struct {
    const char *name, *value; // NULL if it takes none
    bool (*take)(const Given *given);
    const char *verbs; // NULL for all
    const char *help;
} Option;

static const Option options[] = {
    {"variant", "NAME", take_name, CHOOSERS, "only this variant; may be repeated"},
    {"dataset", "NAME", take_name, CHOOSERS, "only this dataset; may be repeated"},
    {"workers", "N,...", take_workers, CHOOSERS, "these numbers of workers"},
    {"dataset", "NAME", take_name, "trace", "run on this dataset (default: the first)"},
    {"workers", "N", take_workers, "trace", "run on so many workers (default: a sweep's most)"},
    {"host", "NAME", take_name, CHOOSERS, "only this host; may be repeated"},
    {"runs", "N", take_count, "run", "run each variant so often, clear or not"},
    {"budget", "SECONDS", take_seconds, "run", "the time to spend on each host (default 60)"},
    {"warmup", "N", take_count, "run", "runs of each variant that do not count (default 1)"},
    {"timeout", "SECONDS", take_seconds, "run trace", "stop a run after this long (default 60)"},
    {"pin", "HOW", take_pinning, "run trace",
     "keep the program to cores that are 'close' (default) or 'spread'; or 'none'"},
    {"depth", "N", take_count, "run build", "time loops so deep (default 1, the outermost)"},
    {"sensor", "NAME", take_rule, "run build",
     "time this function, loop or call too; * and ? match any text"},
    {"off", "NAME", take_rule, "run build", "do not time this"},
    {"fresh", NULL, take_switch, "run", "start anew, even if the same sweep was interrupted"},
    {"detach", NULL, take_switch, "run resume retry",
     "leave Slurm's jobs to run; 'resume' fetches their results"},
    {"reference", "VARIANT", take_reference, "run report",
     "compare with this one (default: the first)"},
    {"sweep", "N", take_sweep, "report show", "this sweep, in place of the newest runs"},
    {"against", "N", take_sweep, REPORTERS,
     "compare each variant with itself in this earlier sweep"},
    {"interval", "NAME", take_name, REPORTERS, "only the intervals that match; may be repeated"},
    {"template", "NAME", take_text, REPORTERS, "a saved report, from 'reports' in heddle.yaml"},
    {"column", "FORMULA", take_setting, REPORTERS, "add a column, as in 'speedup = base / tuned'"},
    {"sort", "COLUMN", take_text, REPORTERS, "sort by this column; -COLUMN for the largest first"},
    {"threshold", "PERCENT", take_text, REPORTERS, "exit with 1 if a variant is slower by more"},
    {"rule", "NAME", take_text, "import", "a rule from 'imports' in heddle.yaml"},
    {"column", "FIELD=HEADING", take_setting, "import",
     "say what a column holds, as in 'seconds=Wall time'"},
    {"set", "FIELD=TEXT", take_setting, "import", "give all rows a value, as in variant=old"},
    {"pattern", "TEXT", take_text, "import",
     "read the lines that match, as in '{variant} took {seconds}'"},
    {"unit", "UNIT", take_text, "import", "of times that have none: s, ms, us, ns, min or h"},
    {"decimal", "MARK", take_text, "import", "'point' or 'comma', where the numbers leave it open"},
    {"write", NULL, take_switch, "sql", "allow a statement that changes the database"},
    {"database", "FILE", take_text, REPORTERS " show history status cancel import sql",
     "use this in place of the project's"},
    {"csv", NULL, take_switch, REPORTERS " history sql", "print CSV"},
    {"markdown", NULL, take_switch, REPORTERS " history sql", "print Markdown"},
    {"json", NULL, take_switch, NULL, "print JSON alone on standard output"},
    {"help", NULL, take_switch, NULL, "print this help"},
};

static bool applies_to(const Option *option, const char *verb) {
    return !option->verbs || string_is_among(verb, strlen(verb), option->verbs);
}

void lab_print_options(const char *verb) {
    for (const Option *option = options; option < options + COUNT_OF(options); option++)
        if (applies_to(option, verb))
            printf("  --%s %-*s %s\n", option->name, 21 - (int)strlen(option->name),
                   option->value ?: "", option->help);
}

static const Option *find_option(Lab *lab, const char *word) {
    const char *bare = strcmp(word, "-h") == 0 ? "help" : word + strspn(word, "-");
    Spelling guess = {.word = arena_copy(&lab->arena, bare, strcspn(bare, "="))};
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        if (!applies_to(option, lab->verb->name))
            continue;
        if (strcmp(option->name, guess.word) == 0)
            return option;
        spelling_consider(&guess, option->name);
    }
    if (!lab->failure.kind)
        failure_set(&lab->failure, FAILURE_USAGE, "'heddle lab %s' has no option '%s'; %s",
                    lab->verb->name, word,
                    guess.best ? arena_format(&lab->arena, "did you mean '--%s'?", guess.best)
                               : "--help lists them");
    return NULL;
}

// SQL may start with a comment.
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && strcspn(word, " \n") >= strcspn(word, "=");
}

// It reads to the end after a mistake, so that a later --json still decides how that is told.
bool lab_read_options(Lab *lab, int count, char **arguments) {
    int at = 0;
    while (at < count && strcmp(arguments[at], "--") != 0) {
        const char *word = arguments[at++], *equals = strchr(word, '=');
        const Option *option = is_option(word) ? find_option(lab, word) : NULL;
        if (!option) {
            LIST_ADD(&lab->words, word);
            continue;
        }
        const char *value = equals                        ? equals + 1
                            : option->value && at < count ? arguments[at++]
                                                          : NULL;
        if (!value != !option->value && !lab->failure.kind)
            failure_set(&lab->failure, FAILURE_USAGE,
                        value ? "--%s takes no value" : "--%s needs a value", option->name);
        else if (!lab->failure.kind || !option->value)
            option->take(&(Given){lab, option->name, value});
    }
    for (at++; at < count; at++)
        LIST_ADD(lab->verb->run == lab_capture ? &lab->rest : &lab->words, arguments[at]);
    return !lab->failure.kind;
}
