// How a program is built for the tracer: as the user would ship it, on the real scheduler, with
// lines in its debug information and the sensors that were picked.
#include "base/strings.h"
#include "cc/instrument.h"

#include <string.h>

static void add_compile_arguments(const InstrumentContext *context, Arguments *arguments) {
    ARGUMENTS_ADD(arguments, "-D__HEDDLE_TRACE__=1",
                  host_is_clang(context->host) ? "-gdwarf-4" : "-g");
}

// The tracer may define all that a program calls of OpenMP, whose runtime must be kept all the
// same. The last symbol tells the tracer that this is the program, and not a shell that starts it.
static void add_link_arguments(const InstrumentContext *context, Arguments *arguments) {
    ARGUMENTS_ADD(arguments, "-Wl,--no-as-needed", "-Xlinker",
                  arena_format(context->arena, "%s/libheddle-trace.so", context->library_folder));
    if (!context->shared)
        ARGUMENTS_ADD(arguments, "-Wl,--defsym=__heddle_is_traced=main",
                      "-Wl,--export-dynamic-symbol=__heddle_is_traced");
}

static bool drops_option(const char *option) {
    return !string_starts(option, "-fsanitize") && !string_starts(option, "-flto") &&
           instrument_upsets_sanitizer(option);
}

const Instrument instrument_trace = {
    .name = "trace",
    .is_parallel = true,
    .drops_option = drops_option,
    .add_compile_arguments = add_compile_arguments,
    .add_link_arguments = add_link_arguments,
};
