// `heddle trust`.
#include "project/trust.h"

#include "base/diagnostic_print.h"
#include "cli/command.h"
#include "project/root.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static void print_lines(const Text *lines) {
    Text safe = {0};
    text_add_escaped_lines(&safe, text_string(lines), lines->length);
    fputs(text_string(&safe), stdout);
    text_free(&safe);
}

// A folder that is named stands for itself, and no folder for the project that we are in.
static bool change_trust(const char *named, bool revokes, Text *news, Failure *failure) {
    char *folder = named ? NULL : root_find(".");
    folder = folder ? folder : realpath(named ? named : ".", NULL);
    if (!folder)
        return failure_set(failure, FAILURE_FILE, "cannot find '%s': %s", named ? named : ".",
                           strerror(errno));
    struct stat status;
    if (named && !revokes && stat(folder, &status) == 0 && !S_ISDIR(status.st_mode)) {
        free(folder);
        return failure_set(failure, FAILURE_USAGE, "'%s' is not a folder", named);
    }
    bool done = (revokes ? trust_revoke : trust_grant)(folder, failure);
    if (done && revokes && trust_covers(folder)) {
        failure_set(failure, FAILURE_USAGE, "%s is still trusted, through a folder above it",
                    folder);
        failure_hint(failure, "'heddle trust --list' names that one");
    } else if (done) {
        text_print(news, "An editor may %s run the commands of projects in %s.\n",
                   revokes ? "no longer" : "now", folder);
    }
    free(folder);
    return done;
}

static int run(int count, char **arguments) {
    bool revokes = false, lists = false;
    const char *named = count && *arguments[count - 1] != '-' ? arguments[--count] : NULL;
    int status;
    if (!command_read_flags(&trust_command, count, arguments,
                            (Flag[]){{"--revoke", &revokes}, {"--list", &lists}, {0}}, &status))
        return status;
    Failure failure = {0};
    Text news = {0};
    if (lists)
        trust_list(&news);
    else
        change_trust(named, revokes, &news, &failure);
    print_lines(&news);
    text_free(&news);
    return command_finish(command_report_failure(&failure));
}

const Command trust_command = {
    .name = "trust",
    .usage = "[--revoke | --list] [FOLDER]",
    .summary = "let an editor run this project's commands",
    .description =
        "A heddle.yaml holds commands, so an editor runs none of them until you trust its folder.\n"
        "Read the file first. A command that you type yourself needs no trust.\n"
        "\n"
        "  FOLDER    trust this, and all in it (default: the project that you are in)\n"
        "  --revoke  take that back\n"
        "  --list    print the trusted folders\n",
    .run = run,
};
