// Sorts the words of a command line into Heddle's options, the compiler's and the program's.
#include "cli/options.h"

#include "base/spelling.h"
#include "base/strings.h"
#include "base/text.h"
#include "cc/option_table.h"
#include "cli/own_options.h"

#include <stdio.h>
#include <string.h>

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
    return !option->commands || string_is_among(command, strlen(command), option->commands);
}

// Two commands may each have an option of one name.
static const OwnOption *find_option(const char *word, const char *command) {
    const OwnOption *found = NULL;
    for (size_t i = 0; i < own_option_count; i++)
        if (has_name(strcmp(word, "-h") == 0 ? "--help" : word, own_options[i].name) &&
            (!found || applies_to(&own_options[i], command)))
            found = &own_options[i];
    return found;
}

static bool is_mistyped_option(const char *word) {
    for (size_t i = 0; i < COUNT_OF(compiler_prefixes); i++)
        if (string_starts(word, compiler_prefixes[i]))
            return false;
    for (size_t i = 0; i < own_option_count; i++)
        if (has_name(word, own_options[i].name + 1))
            return true;
    Option option = option_classify(word, "");
    return string_starts(word, "--") && option.role == ROLE_GENERAL && !option.value;
}

static void refuse_option(const char *word, Failure *failure) {
    const char *bare = word + strspn(word, "-");
    char *name = string_format("%.*s", (int)strcspn(bare, "="), bare);
    Spelling guess = {.word = name};
    for (size_t i = 0; i < own_option_count; i++)
        if (own_options[i].help)
            spelling_consider(&guess, own_options[i].name + 2);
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

static void refuse_foreign_option(const char *name, const char *command, Failure *failure) {
    Text owners = {0};
    int count = 0;
    for (const OwnOption *each = own_options; each < own_options + own_option_count; each++)
        if (strcmp(each->name, name) == 0)
            text_print(&owners, "%s'heddle %.*s'", count++ ? " and " : "",
                       (int)strcspn(each->commands, " "), each->commands);
    failure_set(failure, FAILURE_USAGE, "'heddle %s' has no option %s; %s %s", command, name,
                text_string(&owners), count == 1 ? "has" : "have");
    text_free(&owners);
}

static void read_option(Options *options, const OwnOption *option, const char *word, Words *words,
                        Failure *failure) {
    const char *equals = strchr(word, '='), *value = equals ? equals + 1 : NULL;
    if (option->value && !value && words->next < words->end && !find_option(*words->next, ""))
        value = take_word(words);
    bool missing = option->value && !value;
    bool names_file = option->value && strcmp(option->value, "FILE") == 0;
    if (!missing && !names_file)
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
        bool is_output =
            strcmp(word, "-o") == 0 && applies_to(find_option("--output", command), command);
        bool is_triple = string_starts(word, "--target=") && strstr(word, "-linux");
        const OwnOption *option =
            is_triple ? NULL : find_option(is_output ? "--output" : word, command);
        if (option && !applies_to(option, command) && !failure->kind)
            refuse_foreign_option(option->name, command, failure);
        else if (option)
            read_option(options, option, word, &words, failure);
        else if (!is_mistyped_option(word))
            read_compiler_word(&options->target, word, &words);
        else if (!failure->kind)
            refuse_option(word, failure);
    }
    if (options->settings.workers.count)
        options->cores = options->settings.workers.items[options->settings.workers.count - 1];
    if (strcmp(command, "scale") == 0 && options->cores > MOST_WORKERS && !failure->kind)
        failure_set(failure, FAILURE_USAGE, "--cores takes at most %d here, since each is a worker",
                    MOST_WORKERS);
    if (options->settings.window.last && !options->settings.window.name && !failure->kind)
        failure_set(failure, FAILURE_USAGE,
                    "--passes goes with a --window that is a loop or a region");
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
         "Options may stand anywhere before '--'.");
    options_print_own_help(command);
}

void options_print_own_help(const char *command) {
    puts("\nOptions:");
    for (size_t i = 0; i < own_option_count; i++) {
        if (!own_options[i].help || !applies_to(&own_options[i], command))
            continue;
        char *form = string_format("%s %s", own_options[i].name,
                                   own_options[i].value ? own_options[i].value : "");
        printf("  %-21s%s\n", form, own_options[i].help);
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
    LIST_FREE(&options->settings.workers);
    LIST_FREE(&options->settings.trace.sensors);
    LIST_FREE(&options->settings.trace.off);
    LIST_FREE(&options->settings.trace.companions);
    LIST_FREE(&options->switches);
    LIST_FREE(&options->tools);
    LIST_FREE(&options->targets);
    LIST_FREE(&options->datasets);
    LIST_FREE(&options->only);
    LIST_FREE(&options->except);
    LIST_FREE(&options->forwarded);
}
