// `heddle fc`. Every argument is the compiler's, even --help.
#include "cc/cc.h"
#include "cli/command.h"

static int run_fc(int count, char **arguments) {
    return cc_main(COMPILER_FORTRAN, count, arguments);
}

const Command fc_command = {
    .name = "fc",
    .usage = "COMPILER-ARGUMENTS",
    .summary = "the same for Fortran, as gfortran would",
    .description = "Compiles Fortran, in free or fixed form, and links it with C that has Cilk.\n"
                   "HEDDLE_FC chooses the host compiler.\n",
    .run = run_fc,
};
