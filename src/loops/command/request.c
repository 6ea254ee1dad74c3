// Reads the command line. What is not ours is the compiler's.
#include "loops/command/command.h"

#include "base/file.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "cc/option_table.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    USUAL_BUDGET = 60 // seconds
};

typedef struct {
    Request *request;
    const char *name, *value;
    Failure *failure;
} Given;

static bool refuse_value(const Given *given, const char *wanted) {
    return failure_set(given->failure, FAILURE_USAGE, "%s takes %s, not '%s'", given->name, wanted,
                       given->value);
}

static bool read_count(const Given *given, const char *text, unsigned *count) {
    char *end;
    long number = strtol(text, &end, 10);
    *count = (unsigned)number;
    return (!*end && number > 0 && number <= INT32_MAX) ||
           refuse_value(given, text == given->value ? "a whole number above zero" : "NAME=NUMBER");
}

static bool take_nest(const Given *given) {
    char *end;
    long first = strtol(given->value, &end, 10), last = *end == '-' ? strtol(end + 1, &end, 10) : 0;
    given->request->lines = (LineRange){(unsigned)first, (unsigned)last};
    return (!*end && first > 0 && first < INT32_MAX && last < INT32_MAX &&
            (!strchr(given->value, '-') || last >= first)) ||
           refuse_value(given, "a line, or FIRST-LAST");
}

static bool take_cores(const Given *given) {
    return read_count(given, given->value, &given->request->leaning.cores);
}

static bool take_size(const Given *given) {
    const char *equals = strchr(given->value, '=');
    LIST_ADD(&given->request->vouchers.sizes, given->value);
    return equals ? read_count(given, equals + 1, &(unsigned){0})
                  : refuse_value(given, "NAME=NUMBER");
}

static bool take_script_file(const Given *given) {
    Text text = {0};
    Request *request = given->request;
    if (!file_read(given->value, &text))
        return failure_set(given->failure, FAILURE_FILE, "cannot read '%s': %s", given->value,
                           strerror(errno));
    bool is_text = strlen(text_string(&text)) == text.length;
    request->script_path = given->value;
    request->script = arena_format(&request->arena, "%s", text_string(&text));
    text_free(&text);
    return is_text || failure_set(given->failure, FAILURE_FILE,
                                  "'%s' has a zero byte in it; save it as UTF-8", given->value);
}

// Every step has a bracket.
static bool take_script(const Given *given) {
    if (!strchr(given->value, '(') && access(given->value, F_OK) == 0)
        return take_script_file(given);
    given->request->script = given->value;
    return true;
}

static bool take_parallel(const Given *given) {
    return parallelism_from_name(given->value, &given->request->leaning.parallelism) ||
           refuse_value(given, "omp, cilk or none");
}

static bool take_output(const Given *given) {
    given->request->output = given->value;
    return true;
}

static bool take_names(const Given *given) {
    Request *request = given->request;
    char *rest = arena_format(&request->arena, "%s", given->value);
    for (const char *name; (name = strsep(&rest, ","));)
        LIST_ADD(strcmp(given->name, "--pure") == 0 ? &request->vouchers.pure
                                                    : &request->vouchers.disjoint,
                 name);
    return true;
}

static bool take_seconds(const Given *given) {
    return limits_parse_seconds(given->value, strcmp(given->name, "--budget") == 0
                                                  ? &given->request->budget
                                                  : &given->request->limits.seconds) ||
           refuse_value(given, "a number of seconds above zero");
}

static bool take_tolerance(const Given *given) {
    char *end;
    given->request->rules.tolerance = strtod(given->value, &end);
    return (end > given->value && !*end && given->request->rules.tolerance >= 0) ||
           refuse_value(given, "a number such as 1e-9");
}

static bool take_rule(const Given *given) {
    OutputRules *rules = &given->request->rules;
    if (strcmp(given->name, "--checker") == 0)
        rules->checker = given->value;
    else
        LIST_ADD(strcmp(given->name, "--ignore") == 0 ? &rules->ignored : &rules->files,
                 given->value);
    return output_rules_check(rules, given->failure);
}

static bool take_switch(const Given *given) {
    Request *request = given->request;
    request->json |= strcmp(given->name, "--json") == 0;
    request->keeps_numbering |= strcmp(given->name, "--keep-numbering") == 0;
    request->vouchers.reorders_sums |= strcmp(given->name, "--reorder-sums") == 0;
    return true;
}

static const struct {
    const char *name;
    bool (*take)(const Given *given);
    const char *verbs; // NULL for all
} options[] = {
    {"--json", take_switch, NULL},
    {"--reorder-sums", take_switch, NULL},
    {"--nest", take_nest, NULL},
    {"--parallel", take_parallel, NULL},
    {"--pure", take_names, NULL},
    {"--disjoint", take_names, NULL},
    {"--size", take_size, NULL},
    {"--cores", take_cores, NULL},
    {"--timeout", take_seconds, NULL},
    {"--script", take_script, "show apply tune"},
    {"--script-file", take_script_file, "show apply tune"},
    {"-o", take_output, "apply auto tune"},
    {"--output", take_output, "apply auto tune"},
    {"--keep-numbering", take_switch, "apply auto"},
    {"--budget", take_seconds, "tune"},
    {"--tolerance", take_tolerance, "tune"},
    {"--ignore", take_rule, "tune"},
    {"--check-file", take_rule, "tune"},
    {"--checker", take_rule, "tune"},
};

// Returns how many words it took.
static int take_word(Request *request, const char *word, const char *next, Failure *failure) {
    size_t length = strcspn(word, "=");
    Spelling guess = {.word = word};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        spelling_consider(&guess, options[i].name);
        if (strncmp(word, options[i].name, length) != 0 || options[i].name[length])
            continue;
        bool takes_next = options[i].take != take_switch && !word[length];
        if (options[i].verbs && !strstr(options[i].verbs, request->verb))
            failure_set(failure, FAILURE_USAGE, "'heddle loops %s' has no option %s", request->verb,
                        options[i].name);
        else if (takes_next && !next)
            failure_set(failure, FAILURE_USAGE, "%s needs a value", word);
        else
            options[i].take(&(Given){request, options[i].name,
                                     takes_next ? next : word + length + !!word[length], failure});
        return 1 + takes_next;
    }
    Option option = option_classify(word, next);
    if (string_starts(word, "--") && !option.value)
        failure_set(failure, FAILURE_USAGE,
                    guess.best ? "there is no option '%s'; did you mean '%s'?"
                               : "there is no option '%s'; see 'heddle help loops'",
                    word, guess.best);
    request->path = !request->path && *word != '-' ? word : request->path;
    LIST_ADD(&request->build, word);
    if (option.takes_next && next)
        LIST_ADD(&request->build, next);
    return 1 + option.takes_next;
}

// Reads to the end even after a mistake, so that a later --json still decides how it is told.
bool request_parse(Request *request, int count, char **arguments, Failure *failure) {
    request->budget = USUAL_BUDGET;
    int at = 0;
    while (at < count && strcmp(arguments[at], "--") != 0) {
        Failure later = {0};
        at += take_word(request, arguments[at], at + 1 < count ? arguments[at + 1] : NULL,
                        failure->kind ? &later : failure);
        failure_free(&later);
    }
    while (++at < count)
        LIST_ADD(&request->arguments, arguments[at]);
    if (!failure->kind && !request->path)
        failure_set(failure, FAILURE_USAGE, "name a C file, as in 'heddle loops %s kernel.c'",
                    request->verb);
    return !failure->kind;
}

void request_free(Request *request) {
    Arguments *lists[] = {&request->vouchers.pure,  &request->vouchers.disjoint,
                          &request->vouchers.sizes, &request->rules.ignored,
                          &request->rules.files,    &request->build,
                          &request->arguments};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        LIST_FREE(lists[i]);
    arena_free(&request->arena);
}
