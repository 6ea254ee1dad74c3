#include "cc/whole.h"

#include "base/file.h"
#include "base/strings.h"

#include <string.h>

static bool links_with_libraries(const Invocation *invocation) {
    if (invocation->stage != STAGE_LINK || invocation_find(invocation, "-r") ||
        invocation_find(invocation, "-nostdlib") || invocation_find(invocation, "-nodefaultlibs"))
        return false;
    // Given only headers, the host precompiles them and links nothing.
    LIST_EACH (item, &invocation->items)
        if (item->option.role == ROLE_INPUT && item->input.language != LANGUAGE_HEADER)
            return true;
    return invocation_find(invocation, "-l") != NULL;
}

// Through -Xlinker, so that an earlier -x does not apply to it.
static void add_archive(Driver *driver, const char *name, Arguments *arguments) {
    ARGUMENTS_ADD(arguments, "-Xlinker",
                  arena_format(&driver->arena, "%s/%s", driver->library_folder, name));
}

// CMake names the library, and leaves -fopenmp off the link.
static bool links_openmp(const Invocation *invocation) {
    LIST_EACH (item, &invocation->items) {
        const char *name = option_is(&item->option, "-l") ? item->option.value : "";
        const char *file = item->input.path ? basename(item->input.path) : "";
        if (strcmp(name, "gomp") == 0 || strcmp(name, "omp") == 0 ||
            string_starts(file, "libgomp.") || string_starts(file, "libomp."))
            return true;
    }
    return invocation_marks_openmp(invocation);
}

static void add_runtime(Driver *driver, Arguments *arguments) {
    const Instrument *tool = driver->invocation.tool;
    if (!invocation_wants_events(&driver->invocation)) {
        add_archive(driver, "libheddle-cilk.a", arguments);
        // A library that is loaded by dlopen then shares the program's runtime, if that has one.
        if (!invocation_find(&driver->invocation, "-shared")) {
            LIST_ADD(arguments, "-Wl,--export-dynamic-symbol=__heddle_*");
            LIST_ADD(arguments, "-Wl,--export-dynamic-symbol=__cilkrts_*");
        }
    } else if (tool->archives && !invocation_find(&driver->invocation, "-shared")) {
        LIST_ADD(arguments, "-Wl,--whole-archive");
        bool openmp = tool->openmp_archives && links_openmp(&driver->invocation);
        for (const char *const *name = openmp ? tool->openmp_archives : tool->archives; *name;
             name++)
            add_archive(driver, *name, arguments);
        LIST_ADD(arguments, "-Wl,--no-whole-archive");
    }
    // Not -pthread, which would also define a macro in the sources of this command.
    LIST_ADD(arguments, "-lpthread");
    driver_add_tool_link_options(driver, arguments);
}

static void add_command(Driver *driver, bool after_units, Arguments *arguments) {
    const Invocation *invocation = &driver->invocation;
    bool compiles = false;
    LIST_EACH (item, &invocation->items)
        compiles |= item->input.language != LANGUAGE_OTHER && !item->input.preprocessed;
    if (compiles || invocation->stage == STAGE_PREPROCESS)
        driver_add_predefined(driver, LANGUAGE_C, arguments);
    invocation_add_items(invocation, ROLES_OF_HOST, arguments);
    if (compiles && invocation->stage != STAGE_LINK)
        driver_add_tool_compile_options(driver, arguments);
    if (after_units && host_is_clang(&driver->host))
        LIST_ADD(arguments, "-Qunused-arguments");
    if (links_with_libraries(invocation))
        add_runtime(driver, arguments);
}

void whole_start(Driver *driver, bool after_units, PassOutput output, Process *pass) {
    Arguments arguments = {0};
    add_command(driver, after_units, &arguments);
    pass_start(driver, pass, &arguments, output);
}

// The linker takes the scheduler only if something needs it. This string of the scheduler's shows
// that it did, where stripping or a version script would hide a symbol.
static bool made_library_with_scheduler(const Invocation *invocation) {
    static const char sign[] = "CILK_NWORKERS";
    if (invocation_wants_events(invocation) || !invocation_find(invocation, "-shared") ||
        !links_with_libraries(invocation))
        return false;
    Text library = {0};
    bool found = file_read(invocation->output ? invocation->output : "a.out", &library) &&
                 memmem(text_string(&library), library.length, sign, strlen(sign));
    text_free(&library);
    return found;
}

// Workers outlive a dlclose, so their code must stay. Any other library can still be unloaded.
static int link_again_as_resident(Driver *driver) {
    Arguments arguments = {0};
    add_command(driver, true, &arguments);
    LIST_ADD(&arguments, "-Wl,-z,nodelete");
    Process pass;
    int status = pass_run_quietly(driver, &pass, &arguments) ? EXIT_SUCCESS : EXIT_FAILURE;
    process_free(&pass);
    return status;
}

int whole_finish(Driver *driver, Process *pass) {
    int status = pass_show(driver, pass);
    process_free(pass);
    if (status == 0 && made_library_with_scheduler(&driver->invocation))
        return link_again_as_resident(driver);
    return status;
}

int whole_run(Driver *driver, bool after_units) {
    Process pass;
    whole_start(driver, after_units, PASS_SHOWN, &pass);
    return whole_finish(driver, &pass);
}
