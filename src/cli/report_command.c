// `heddle report`.
#include "cli/analyze.h"
#include "cli/options.h"

#include <stddef.h>

static int run(int count, char **arguments) {
    static const char *const tools[] = {"race", "profile", "memory", NULL};
    return analyze(&report_command, tools, count, arguments);
}

const Command report_command = {
    .name = "report",
    .usage = "-o FILE.html " OPTIONS_USAGE,
    .summary = "write the workbench's views as one file, to hand in or keep",
    .description =
        "Runs race, profile and memory, or the tools that a project enables, and writes their "
        "results\n"
        "with the source that they name. The file opens in a browser, with no network.\n",
    .print_more_help = options_print_help,
    .run = run,
};
