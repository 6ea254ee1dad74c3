// Sorts the words of a command line into Heddle's options, the compiler's and the program's.
#include "cli/options.h"

#include "base/spelling.h"
#include "cc/option_table.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_WORKERS = 4096 // that the scheduler starts
};

typedef struct {
    const char *name;
    const char *value;    // its name in the help; NULL if there is none
    const char *expected; // what a good value looks like
    const char *help;     // NULL: it is for Heddle's own use
    bool (*take)(Options *options, const char *value);
    const char *commands; // those that have it, separated by spaces; NULL: all
} OwnOption;

static bool take_json(Options *options, const char *value) {
    options->json = true;
    return !value;
}

static bool take_sarif(Options *options, const char *value) {
    options->sarif = true;
    return take_json(options, value);
}

static bool take_help(Options *options, const char *value) {
    options->help = true;
    return !value;
}

static bool take_timeout(Options *options, const char *value) {
    return limits_parse_seconds(value, &options->limits.seconds);
}

static bool take_memory(Options *options, const char *value) {
    return limits_parse_size(value, &options->limits.memory);
}

static bool take_output(Options *options, const char *value) {
    return limits_parse_size(value, &options->limits.output);
}

static bool take_cores(Options *options, const char *value) {
    char *end;
    long cores = strtol(value, &end, 10);
    options->cores = (unsigned)cores;
    return !*end && cores >= 1 && cores <= 1000000;
}

static bool take_all(Options *options, const char *value) {
    options->settings.all = true;
    return !value;
}

static bool take_once(Options *options, const char *value) {
    options->settings.once = true;
    return !value;
}

static bool take_clock(Options *options, const char *value) {
    options->settings.in_time = strcmp(value, "time") == 0;
    return options->settings.in_time || strcmp(value, "instructions") == 0;
}

static bool is_number_up_to(const char *word, unsigned long most) {
    unsigned long number = strtoul(word, NULL, 10);
    return !word[strspn(word, "0123456789")] && number >= 1 && number <= most;
}

static bool take_what_if(Options *options, const char *value) {
    LIST_ADD(&options->settings.what_if, value);
    const char *colon = strrchr(value, ':');
    return colon && colon != value && is_number_up_to(colon + 1, UINT32_MAX);
}

static bool take_repeats(Options *options, const char *value) {
    options->settings.repeats = (unsigned)strtoul(value, NULL, 10);
    return is_number_up_to(value, 1000);
}

// Checked before a long run. A source here means that the value was forgotten.
static bool can_write(const char *path) {
    struct stat status;
    if (!*path || *path == '-' || target_is_source(path))
        return false;
    if (stat(path, &status) == 0)
        return !S_ISDIR(status.st_mode) && access(path, W_OK) == 0;
    char *folder = string_format("%.*s.", (int)(basename(path) - path), path);
    bool can = access(folder, W_OK) == 0;
    free(folder);
    return can;
}

static bool take_csv(Options *options, const char *value) {
    return can_write(options->settings.csv = value);
}

static bool take_svg(Options *options, const char *value) {
    return can_write(options->settings.svg = value);
}

static bool take_html(Options *options, const char *value) {
    return can_write(options->html = value) && !target_is_header(value);
}

static bool take_local(Options *options, const char *value) {
    options->local = true;
    return !value;
}

static bool take_verbose(Options *options, const char *value) {
    options->verbose = true;
    return !value;
}

static bool take_tool(Options *options, const char *value) {
    LIST_EACH (tool, &options->tools)
        if (strcmp(*tool, value) == 0)
            return true;
    LIST_ADD(&options->tools, value);
    return true;
}

static bool take_events(Options *options, const char *value) {
    options->events = true;
    return !value;
}

static bool take_background(Options *options, const char *value) {
    options->background = true;
    return !value;
}

static const OwnOption known[] = {
    {"--output", "FILE", "a file that can be written, and is not a source",
     "the file to write; also -o", take_html, "report"},
    {"--json", NULL, "no value",
     "print JSON alone on standard output, and all else on standard error", take_json, NULL},
    {"--sarif", NULL, "no value", "as --json, but print the findings as SARIF 2.1.0", take_sarif,
     NULL},
    {"--cores", "N", "a whole number from 1 to 1000000",
     "predict the speed-up on so many cores (default: this machine's)", take_cores, NULL},
    {"--clock", "KIND", "'instructions' or 'time'",
     "profile by counting 'instructions' (default), or by 'time'", take_clock,
     "profile check scale report"},
    {"--what-if", "FILE:LINE", "a place such as sort.c:42",
     "show this site, with its exact slack and gains; may be repeated", take_what_if, "profile"},
    {"--all", NULL, "no value", "leave no row out", take_all, "profile scale"},
    {"--once", NULL, "no value", "make no further run for what-if, and give bounds instead",
     take_once, "profile check report"},
    {"--csv", "FILE", "a file that can be written, and is not a source",
     "write Cilkprof's 24 figures for each site", take_csv, "profile"},
    {"--svg", "FILE", "a file that can be written, and is not a source", "draw the speed-up",
     take_svg, "scale"},
    {"--repeats", "N", "a whole number from 1 to 1000",
     "time each number of workers so often (default 3, or 7 if quick)", take_repeats, "scale"},
    {"--timeout", "SECONDS", "a number of seconds above zero",
     "stop a run after this long (default 60)", take_timeout, NULL},
    {"--max-memory", "SIZE", "a size such as 500M or 4G",
     "stop a run that holds more memory (default: half of all)", take_memory, NULL},
    {"--max-output", "SIZE", "a size such as 500K or 1G",
     "stop a run that prints more (default 64M)", take_output, NULL},
    {"--tool", "NAME", "the name of a tool",
     "run this tool, which may be the project's own; may be repeated", take_tool, "check report"},
    {"--local", NULL, "no value", "run here, even if heddle.yaml names a remote host", take_local,
     NULL},
    {"--verbose", NULL, "no value", "show all that a project's build prints", take_verbose, NULL},
    {"--events", NULL, "no value", NULL, take_events, NULL},
    {"--background", NULL, "no value", NULL, take_background, NULL},
    {"--help", NULL, "no value", "print this help", take_help, NULL},
};

// A word with two dashes was meant for Heddle, unless the driver knows it or it is one of these.
static const char *const compiler_prefixes[] = {
    "--target=", "--gcc-", "--ld-path=", "--rtlib=", "--pedantic",
};

// The words that are yet to be read.
typedef struct {
    char **next, **end;
} Words;

static const char *take_word(Words *words) {
    return words->next < words->end && strcmp(*words->next, "--") != 0 ? *words->next++ : NULL;
}

static bool has_name(const char *word, const char *name) {
    size_t length = strcspn(word, "=");
    return length == strlen(name) && strncmp(word, name, length) == 0;
}

static bool applies_to(const OwnOption *option, const char *command) {
    return !option->commands || strstr(option->commands, command);
}

static const OwnOption *find_option(const char *word) {
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (has_name(strcmp(word, "-h") == 0 ? "--help" : word, known[i].name))
            return &known[i];
    return NULL;
}

static bool is_mistyped_option(const char *word) {
    for (size_t i = 0; i < COUNT_OF(compiler_prefixes); i++)
        if (strncmp(word, compiler_prefixes[i], strlen(compiler_prefixes[i])) == 0)
            return false;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (has_name(word, known[i].name + 1))
            return true;
    Option option = option_classify(word, "");
    return strncmp(word, "--", 2) == 0 && option.role == ROLE_GENERAL && !option.value;
}

static void refuse_option(const char *word, Failure *failure) {
    const char *bare = word + strspn(word, "-");
    char *name = string_format("%.*s", (int)strcspn(bare, "="), bare);
    Spelling guess = {.word = name};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].help)
            spelling_consider(&guess, known[i].name + 2);
    if (guess.best) {
        failure_set(failure, FAILURE_USAGE, "there is no option '%s'; did you mean '--%s'?", word,
                    guess.best);
    } else {
        failure_set(failure, FAILURE_USAGE, "there is no option '%s'", word);
        failure->hint =
            string_copy("--help lists the options; the program's own arguments go after '--'");
    }
    free(name);
}

static void read_option(Options *options, const OwnOption *option, const char *word, Words *words,
                        Failure *failure) {
    const char *equals = strchr(word, '='), *value = equals ? equals + 1 : NULL;
    if (option->value && !value && words->next < words->end && !find_option(*words->next))
        value = take_word(words);
    bool missing = option->value && !value;
    if (!missing && option->take != take_html && option->take != take_csv &&
        option->take != take_svg)
        arguments_add_list(&options->forwarded, (const char *[]){option->name, value, NULL});
    if ((!missing && option->take(options, value)) || failure->kind)
        return;
    if (missing)
        failure_set(failure, FAILURE_USAGE, "%s takes %s", option->name, option->expected);
    else
        failure_set(failure, FAILURE_USAGE, "%s takes %s, not '%s'", option->name, option->expected,
                    value);
}

static void read_compiler_word(Target *target, const char *word, Words *words) {
    LIST_ADD(&target->build, word);
    const char *value = option_classify(word, NULL).takes_next ? take_word(words) : NULL;
    if (value)
        LIST_ADD(&target->build, value);
}

void options_parse(Options *options, const char *command, int count, char **arguments,
                   Failure *failure) {
    *options = (Options){0};
    Words words = {arguments, arguments + count};
    for (const char *word; (word = take_word(&words));) {
        bool is_output = strcmp(word, "-o") == 0 && strcmp(command, "report") == 0;
        const OwnOption *option = find_option(is_output ? "--output" : word);
        if (option && !applies_to(option, command) && !failure->kind)
            failure_set(failure, FAILURE_USAGE, "'heddle %s' has no option %s; 'heddle %.*s' has",
                        command, option->name, (int)strcspn(option->commands, " "),
                        option->commands);
        else if (option)
            read_option(options, option, word, &words, failure);
        else if (!is_mistyped_option(word))
            read_compiler_word(&options->target, word, &words);
        else if (!failure->kind)
            refuse_option(word, failure);
    }
    if (strcmp(command, "scale") == 0 && options->cores > MOST_WORKERS && !failure->kind)
        failure_set(failure, FAILURE_USAGE, "--cores takes at most %d here, since each is a worker",
                    MOST_WORKERS);
    if (strcmp(command, "report") == 0 && !options->html && !options->events && !failure->kind)
        failure_set(failure, FAILURE_USAGE, "name the file to write, as in '-o report.html'");
    if (words.next < words.end)
        arguments_add_array(&options->target.arguments, (const char *const *)words.next + 1,
                            (size_t)(words.end - words.next) - 1);
}

void options_print_help(const char *command) {
    puts("\n"
         "Name the sources and flags as you would to a compiler, such as\n"
         "  sort.c util.c -Iinclude -DCUTOFF=64 -- 100000\n"
         "Heddle builds them in a private folder, and runs the program in this one.\n"
         "With no sources, it is the project whose heddle.yaml is here or above; see 'heddle "
         "init'.\n"
         "\n"
         "Options, anywhere before '--':");
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (!known[i].help || !applies_to(&known[i], command))
            continue;
        char *form = string_format("%s %s", known[i].name, known[i].value ? known[i].value : "");
        printf("  %-21s%s\n", form, known[i].help);
        free(form);
    }
    puts("\n"
         "Exit status:\n"
         "  0  nothing was found\n"
         "  1  a fault was found, such as a race\n"
         "  2  wrong usage, or a missing file\n"
         "  3  the program did not build\n"
         "  4  the program failed or passed a limit, and nothing was found before that");
}

void options_free(Options *options) {
    target_free(&options->target);
    LIST_FREE(&options->settings.what_if);
    LIST_FREE(&options->tools);
    LIST_FREE(&options->forwarded);
}
