// How a program is built for the lab: as the user would ship it, with timers for its sensors.
#include "cc/instrument.h"

static void add_compile_arguments(const InstrumentContext *context, Arguments *arguments) {
    (void)context;
    LIST_ADD(arguments, "-D__HEDDLE_TRACE__=1");
}

// Each shared library has a copy of the runtime, and they all map one file.
static void add_link_arguments(const InstrumentContext *context, Arguments *arguments) {
    ARGUMENTS_ADD(arguments, "-Xlinker",
                  arena_format(context->arena, "%s/libheddle-lab.a", context->library_folder));
}

const Instrument instrument_lab = {
    .name = "lab",
    .is_parallel = true,
    .add_compile_arguments = add_compile_arguments,
    .add_link_arguments = add_link_arguments,
};
