// How a program is built for the memory checker: with the host's own AddressSanitizer and
// UndefinedBehaviorSanitizer. Cilk becomes its serial elision, whose calls and variables are those
// that the user wrote, on the one stack that the sanitizers know.
#include "cc/instrument.h"

#include <string.h>

// The object-size check only repeats AddressSanitizer's, and vptr needs a runtime for C++.
static void add_sanitizers(Arguments *arguments) {
    ARGUMENTS_ADD(arguments, "-fsanitize=address,undefined,float-cast-overflow",
                  "-fno-sanitize=object-size,vptr");
}

// An optimiser removes a block that is never read, and its faults with it.
static void add_compile_arguments(const InstrumentContext *context, Arguments *arguments) {
    add_sanitizers(arguments);
    ARGUMENTS_ADD(arguments, "-fsanitize-recover=address", "-g2", "-gdwarf-4",
                  "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", "-fno-builtin",
                  "-U_FORTIFY_SOURCE", "-Wno-error");
    if (host_is_clang(context->host))
        ARGUMENTS_ADD(arguments, "-O0", "-Qunused-arguments");
    else // An inline function may have no external definition, so it must be inlined.
        ARGUMENTS_ADD(arguments, "-Og", "-fno-tree-dce", "-fno-tree-fre", "-fno-inline",
                      "-fno-ipa-reference-addressable", "-fno-ipa-pure-const",
                      "--param=early-inlining-insns=500");
}

static bool links_cxx(const InstrumentContext *context) {
    LIST_EACH (option, context->user_options)
        if (strcmp(*option, "-lstdc++") == 0 || strcmp(*option, "-lc++") == 0)
            return true;
    return false;
}

static void add_link_arguments(const InstrumentContext *context, Arguments *arguments) {
    // For Cilk-5's library and the random numbers, which an elision still calls.
    ARGUMENTS_ADD(arguments, "-Xlinker",
                  arena_format(context->arena, "%s/libheddle-cilk.a", context->library_folder),
                  "-lm");
    if (context->shared)
        return;
    add_sanitizers(arguments);
    ARGUMENTS_ADD(arguments, "-Wl,--wrap=main", "-Wl,--export-dynamic-symbol=__heddle_on_window_*");
    // As shared libraries, gcc's two runtimes would each have a log of their own.
    if (!host_is_clang(context->host))
        ARGUMENTS_ADD(arguments, "-static-libasan", "-static-libubsan", "-rdynamic");
    else if (links_cxx(context)) // clang's driver for C leaves out the checks of new and delete
        LIST_ADD(arguments, "-fsanitize-link-c++-runtime");
}

const Instrument instrument_memory = {
    .name = "memory",
    .serial = true,
    .has_windows = true,
    .finds_leaks = true,
    .drops_option = instrument_upsets_sanitizer,
    .add_compile_arguments = add_compile_arguments,
    .archives = (const char *const[]){"libheddle-memory.a", NULL},
    .add_link_arguments = add_link_arguments,
};
