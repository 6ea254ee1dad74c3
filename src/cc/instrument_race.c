// How a program is built for the race checker: with the hooks of -fsanitize=thread, but with
// Heddle's runtime behind them.
#include "asm/asm.h"
#include "base/file.h"
#include "base/temporary.h"
#include "cc/instrument.h"

// Both compilers add the hooks after they optimise. From -O1 on they invent reads, drop and merge
// accesses, and lose their lines. gcc's -Og only keeps private variables in registers.
static void add_gcc_arguments(Arguments *arguments) {
    ARGUMENTS_ADD(arguments, "-Og", "-fno-tree-dce", "-fno-tree-fre",
                  "-fno-ipa-reference-addressable", "-fno-ipa-pure-const", "-fno-inline",
                  "-fstack-reuse=none", "-Wno-tsan", "-U__SANITIZE_THREAD__");
}

static void add_clang_arguments(Arguments *arguments) {
    ARGUMENTS_ADD(arguments, "-O0", "-mllvm", "-tsan-instrument-read-before-write",
                  "-Qunused-arguments");
}

static void add_compile_arguments(const InstrumentContext *context, Arguments *arguments) {
    ARGUMENTS_ADD(
        arguments, "-fsanitize=thread", "-D__cilksan__=1", "-g2", "-gdwarf-4",
        "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", "-U_FORTIFY_SOURCE", "-Wno-error",
        arena_format(context->arena, "@%s/race-compile.options", context->library_folder));
    if (host_is_clang(context->host))
        add_clang_arguments(arguments);
    else
        add_gcc_arguments(arguments);
}

static void add_link_arguments(const InstrumentContext *context, Arguments *arguments) {
    LIST_ADD(arguments,
             arena_format(context->arena, "@%s/race-link.options", context->library_folder));
    // An optimised build may have needed no libm, where this one does.
    ARGUMENTS_ADD(arguments, "-lm", "-pthread");
    if (!context->shared) // for libraries that it opens as it runs
        ARGUMENTS_ADD(
            arguments, "-Wl,--export-dynamic-symbol=__tsan_*",
            "-Wl,--export-dynamic-symbol=__wrap_*", "-Wl,--export-dynamic-symbol=__heddle_*",
            "-Wl,--export-dynamic-symbol=GOMP_*", "-Wl,--export-dynamic-symbol=__kmpc_*",
            "-Wl,--export-dynamic-symbol=omp_*", "-Wl,--export-dynamic-symbol=__cilksan_*",
            "-Wl,--export-dynamic-symbol=__cilkrts_*");
}

// The program is told where `heddle` is, by a string that only a small assembly file can add.
static void add_self_check_link_arguments(const InstrumentContext *context, Arguments *arguments) {
    add_link_arguments(context, arguments);
    if (context->shared)
        return;
    Text text = {0};
    text_add(&text, "\t.section .rodata\n\t.globl __heddle_command\n__heddle_command:\n\t.byte ");
    const char *command =
        arena_format(context->arena, "%s/../../bin/heddle", context->library_folder);
    for (; *command; command++)
        text_print(&text, "%u, ", (unsigned char)*command);
    text_add(&text, "0\n\t.section .note.GNU-stack, \"\", %progbits\n");
    const char *path = temporary_path("command.s", context->arena);
    if (path && file_write(path, text.bytes, text.length))
        ARGUMENTS_ADD(arguments, "-x", "assembler", path);
    else // an input that is not there makes the link fail
        LIST_ADD(arguments, "a temporary file that could not be written");
    text_free(&text);
}

#define RACE_BUILD                                                                                 \
    .name = "race", .drops_option = instrument_upsets_sanitizer, .marks_openmp = true,             \
    .checks_races = true, .add_compile_arguments = add_compile_arguments,                          \
    .filter_assembly = asm_add_streams, .archives = (const char *const[]) {                        \
        "libheddle-race.a", NULL                                                                   \
    }

const Instrument instrument_race = {RACE_BUILD, .has_windows = true,
                                    .add_link_arguments = add_link_arguments};
const Instrument instrument_cilksan = {RACE_BUILD,
                                       .add_link_arguments = add_self_check_link_arguments};
