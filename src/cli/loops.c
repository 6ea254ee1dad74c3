// `heddle loops` is a program of its own, so that nothing else loads or needs LLVM.
#include "base/diagnostic_print.h"
#include "base/process.h"
#include "cli/command.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool asks_for_help(int count, char **arguments) {
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0)
            return true;
    return !count;
}

static int run(int count, char **arguments) {
    command_open_standard_descriptors();
    if (asks_for_help(count, arguments)) {
        command_print_help(&loops_command);
        return command_finish(count ? STATUS_CLEAN : STATUS_USAGE);
    }
    char *program = process_own_sibling("heddle-loops");
    if (program)
        execv(program, arguments - 1);
    if (errno == ENOENT)
        print_error("this Heddle has no 'loops'; install the package heddle-loops, or build it "
                    "again with libclang-19-dev and libisl-dev");
    else
        print_error("cannot start heddle-loops: %s", strerror(errno));
    free(program);
    return STATUS_USAGE;
}

const Command loops_command = {
    .name = "loops",
    .usage = "show|apply|auto|tune FILE [OPTIONS] [COMPILER-FLAGS]",
    .summary = "find the parallelism in C loop nests, and rewrite them safely",
    .description =
        "  show   say which loops can run in parallel, and why the others cannot\n"
        "  apply  carry out a script, unless it would change the results\n"
        "  auto   choose an order for this machine, and give its script\n"
        "  tune   time several orders on your own run: add its other sources, and -- ARGUMENTS\n"
        "\n"
        "Options:\n"
        "  --output FILE        where the new file goes (default: standard output); also -o\n"
        "  --nest LINE          only the nest around that line; FIRST-LAST takes several as one\n"
        "  --script TEXT        steps, such as 'interchange([0], 1, 2);'\n"
        "  --script-file FILE   the same, from a file\n"
        "  --parallel KIND      mark the parallel loop for 'omp' (default) or 'cilk'; or 'none'\n"
        "  --pure NAMES         vouch that these functions have no effects\n"
        "  --disjoint NAMES     vouch that these pointers, or 'all', overlap nothing else\n"
        "  --reorder-sums       let floating-point sums round differently\n"
        "  --size NAME=N        a size's usual value, for the estimates\n"
        "  --cores N            estimate for so many cores (default: this machine's)\n"
        "  --json               print JSON alone on standard output\n"
        "  --timeout SECONDS    stop the analysis, or each run of tune's, after this long\n"
        "  --help               print this help\n"
        "\n"
        "For tune:\n"
        "  --budget SECONDS     the time to spend (default 60)\n"
        "  --tolerance X        by how much printed numbers may differ (default 0)\n"
        "  --ignore PATTERN     lines of output that do not count; may be repeated\n"
        "  --check-file FILE    a file that the program writes, to compare too; may be repeated\n"
        "  --checker COMMAND    decides instead, given the output and the original's as $1 and $2\n"
        "\n"
        "Exit status:\n"
        "  0  done\n"
        "  1  the script or the nest was refused\n"
        "  2  wrong usage, or a missing file\n"
        "  3  the file is not valid C\n"
        "  4  time ran out, or tune could not run the original\n",
    .run = run,
};
