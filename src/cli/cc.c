// `heddle cc`, `heddle c++` and `heddle fc`. Every argument is the compiler's, even --help.
#include "cc/cc.h"
#include "cli/command.h"

static int run_cc(int count, char **arguments) {
    return cc_main(COMPILER_C, count, arguments);
}

static int run_cxx(int count, char **arguments) {
    return cc_main(COMPILER_CXX, count, arguments);
}

static int run_fc(int count, char **arguments) {
    return cc_main(COMPILER_FORTRAN, count, arguments);
}

const Command cc_command = {
    .name = "cc",
    .usage = "COMPILER-ARGUMENTS",
    .summary = "compile and link C with Cilk in it, as gcc or clang would",
    .description =
        "A drop-in C compiler that adds Cilk to your gcc or clang, and links the scheduler:\n"
        "\n"
        "  heddle cc -O2 fib.c -o fib\n"
        "  make CC=\"heddle cc\"\n"
        "\n"
        "HEDDLE_CC chooses the host compiler. CILK_NWORKERS sets a program's number of workers.\n",
    .run = run_cc,
};

const Command cxx_command = {
    .name = "c++",
    .usage = "COMPILER-ARGUMENTS",
    .summary = "the same for programs that have C++ in them",
    .description =
        "Compiles C++ with Cilk in it, as g++ or clang++ would, and links the scheduler.\n"
        "HEDDLE_CXX chooses the host compiler.\n",
    .run = run_cxx,
};

const Command fc_command = {
    .name = "fc",
    .usage = "COMPILER-ARGUMENTS",
    .summary = "the same for Fortran, as gfortran would",
    .description = "Compiles Fortran, in free or fixed form, and links it with C that has Cilk.\n"
                   "HEDDLE_FC chooses the host compiler.\n",
    .run = run_fc,
};
