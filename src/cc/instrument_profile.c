// How a program is built for the profiler: optimised as the user would ship it, with counting added
// to its final assembly.
#include "asm/asm.h"
#include "base/strings.h"
#include "cc/instrument.h"

#include <string.h>

// With link-time optimisation there is no final assembly for us to see.
static bool drops_option(const char *option) {
    return string_starts(option, "-flto") || string_starts(option, "-fwhole-program-vtables") ||
           strcmp(option, "-fuse-linker-plugin") == 0;
}

static bool has_option(const Arguments *options, const char *prefix) {
    LIST_EACH (option, options)
        if (string_starts(*option, prefix))
            return true;
    return false;
}

static bool targets_aarch64(const InstrumentContext *context) {
    LIST_EACH (option, context->user_options)
        if (string_starts(*option, "--target="))
            return string_starts(*option, "--target=aarch64");
    return host_predefines(context->host, "__aarch64__");
}

// Splitting a function or merging two would change the call sites. The bytes that a string
// instruction moves count in the totals but on no line, where those of a call to memcpy have a row.
static void add_gcc_arguments(const InstrumentContext *context, Arguments *arguments) {
    ARGUMENTS_ADD(arguments, "-fno-partial-inlining", "-fno-ipa-icf");
    if (!targets_aarch64(context) && !has_option(context->user_options, "-mstringop-strategy"))
        LIST_ADD(arguments, "-mstringop-strategy=libcall");
}

static void add_compile_arguments(const InstrumentContext *context, Arguments *arguments) {
    LIST_ADD(arguments, "-D__HEDDLE_PROFILE__=1");
    if (!has_option(context->user_options, "-O"))
        LIST_ADD(arguments, "-O2");
    // For preprocessed text, clang writes a DWARF 5 file table that its own assembler objects to.
    LIST_ADD(arguments, host_is_clang(context->host) ? "-gdwarf-4" : "-g");
    if (!host_is_clang(context->host))
        add_gcc_arguments(context, arguments);
    if (!targets_aarch64(context))
        return;
    // Its jump tables hold offsets of a byte or two, which added code would overflow.
    LIST_ADD(arguments, "-fno-jump-tables");
    if (host_is_clang(context->host)) // whose assembly names its machine only in comments
        LIST_ADD(arguments, "-fverbose-asm");
}

// The runtime reads a library's tables when the program ends. One that is loaded by dlopen finds
// the hooks only if the program exports them.
static void add_link_arguments(const InstrumentContext *context, Arguments *arguments) {
    if (context->shared)
        LIST_ADD(arguments, "-Wl,-z,nodelete");
    else
        ARGUMENTS_ADD(arguments, "-Wl,--export-dynamic-symbol=__heddle_*",
                      "-Wl,--export-dynamic-symbol=GOMP_*", "-Wl,--export-dynamic-symbol=__kmpc_*",
                      "-Wl,--export-dynamic-symbol=omp_*");
}

#define PROFILE_BUILD                                                                              \
    .name = "profile", .drops_option = drops_option,                                               \
    .add_compile_arguments = add_compile_arguments, .filter_assembly = asm_add_counting,           \
    .marks_openmp = true, .cuts_openmp_loops = true,                                               \
    .archives = (const char *const[]){"libheddle-profile.a", NULL},                                \
    .openmp_archives = (const char *const[]) {                                                     \
        "libheddle-profile-openmp.a", NULL                                                         \
    }

const Instrument instrument_profile = {PROFILE_BUILD, .has_windows = true,
                                       .add_link_arguments = add_link_arguments};

static void add_cilkscale_link_arguments(const InstrumentContext *context, Arguments *arguments) {
    add_link_arguments(context, arguments);
    if (!context->shared)
        LIST_ADD(arguments, "-Wl,--defsym=__heddle_cilkscale=__heddle_on_dump");
}

// The same build, but the program prints its figures by itself.
const Instrument instrument_cilkscale = {PROFILE_BUILD,
                                         .add_link_arguments = add_cilkscale_link_arguments};
