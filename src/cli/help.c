// `heddle help`, which is also `heddle --help`.
#include "cli/command.h"

#include <stdio.h>

static void print_overview(void) {
    puts("Heddle is a workbench for parallel C.\n"
         "\n"
         "Usage: heddle COMMAND [ARGUMENTS]\n"
         "\n"
         "Commands:");
    for (const Command *const *command = commands; *command; command++)
        printf("  %-10s%s\n", (*command)->name, (*command)->summary);
    puts("\n"
         "Options:\n"
         "  --version  print the version\n"
         "\n"
         "To begin:\n"
         "  heddle check fib.c -- 30      is it correct, and how parallel is it?\n"
         "  heddle init && heddle watch   check this folder's project at every save\n"
         "  heddle cc -O2 fib.c -o fib    build it to run on every core");
}

static int run(int count, char **arguments) {
    if (count == 0 || arguments[0][0] == '-') {
        print_overview();
        return command_finish(STATUS_CLEAN);
    }
    const Command *command = command_find(arguments[0]);
    if (!command)
        return STATUS_USAGE;
    command_print_help(command);
    return command_finish(STATUS_CLEAN);
}

const Command help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "explain a command, as in 'heddle help check'",
    .description = "Lists the commands, or explains one.\n",
    .run = run,
};
