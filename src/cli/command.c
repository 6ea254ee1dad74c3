// The table of subcommands.
#include "cli/command.h"

#include "base/diagnostic_print.h"
#include "base/spelling.h"
#include "cli/report.h"
#include "project/target.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

const Command *const commands[] = {
    &check_command,   &race_command,  &memory_command,
    &profile_command, &scale_command, &trace_command,
    &loops_command,   &lab_command,   &report_command,
    &grade_command,   &init_command,  &baseline_command,
    &watch_command,   &open_command,  &lsp_command,
    &run_command,     &pause_command, &resume_command,
    &clean_command,   &sync_command,  &trust_command,
    &doctor_command,  &cc_command,    &cxx_command,
    &fc_command,      &help_command,  NULL,
};

static const char *meant_instead_of(const char *name) {
    Spelling guess = {.word = name};
    for (const Command *const *command = commands; *command; command++)
        spelling_consider(&guess, (*command)->name);
    spelling_consider(&guess, "--help");
    spelling_consider(&guess, "--version");
    return guess.best;
}

const Command *command_find(const char *name) {
    for (const Command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    const char *meant = meant_instead_of(name);
    if (target_is_source(name))
        print_error("the command comes first, as in 'heddle check %s'", name);
    else if (meant)
        print_error("there is no command '%s'; did you mean '%s'?", name, meant);
    else if (name[0] == '-')
        print_error("the command comes first, before '%s'; 'heddle help' lists them", name);
    else
        print_error("there is no command '%s'; 'heddle help' lists them", name);
    return NULL;
}

void command_print_help(const Command *command) {
    printf("Usage: heddle %s %s\n\n%s", command->name, command->usage, command->description);
    if (command->print_more_help)
        command->print_more_help(command->name);
}

int command_finish(int status) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    print_error("cannot write to standard output: %s", strerror(errno));
    return status ? status : STATUS_USAGE;
}

void command_print_json(json_t *document) {
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(document);
}

void command_print_failure(const Failure *failure) {
    Text text = {0};
    if (failure->kind)
        report_format_failure(&text, failure, NULL, stream_wants_color(stderr));
    fflush(stdout);
    fputs(text_string(&text), stderr);
    text_free(&text);
}

Status command_report_failure(Failure *failure) {
    Status status = failure_status(failure);
    command_print_failure(failure);
    failure_free(failure);
    return status;
}

void command_open_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            (void)open("/dev/null", O_RDWR);
}

static bool take_flag(const Command *command, const char *word, const Flag *flags) {
    Spelling guess = {.word = word};
    for (; flags->word; flags++) {
        if (strcmp(flags->word, word) == 0)
            return *flags->given = true;
        spelling_consider(&guess, flags->word);
    }
    if (guess.best)
        print_error("'heddle %s' takes no '%s'; did you mean '%s'?", command->name, word,
                    guess.best);
    else
        print_error("'heddle %s' takes no '%s'; see 'heddle help %s'", command->name, word,
                    command->name);
    return false;
}

bool command_read_flags(const Command *command, int count, char **arguments, const Flag *flags,
                        int *status) {
    command_open_standard_descriptors();
    *status = STATUS_USAGE;
    for (int i = 0; i < count; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            command_print_help(command);
            *status = command_finish(STATUS_CLEAN);
            return false;
        }
        if (!take_flag(command, arguments[i], flags))
            return false;
    }
    return true;
}
