// Chooses how a command is carried out: whole by the host if it has no Cilk, else source by source.
#include "cc/cc.h"

#include "base/diagnostic_print.h"
#include "base/path.h"
#include "base/temporary.h"
#include "cc/elision.h"
#include "cc/fortran.h"
#include "cc/guess.h"
#include "cc/outputs.h"
#include "cc/preprocess.h"
#include "cc/unit.h"
#include "cc/whole.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool find_library_folder(Driver *driver) {
    driver->library_folder = arena_adopt(&driver->arena, process_own_library_folder());
    if (!driver->library_folder) {
        print_error("cannot find Heddle's own files, since /proc/self/exe cannot be read");
        return false;
    }
    if (access(arena_format(&driver->arena, "%s/include", driver->library_folder), X_OK) == 0)
        return true;
    print_error("%s is missing; bin/heddle and lib/heddle must be moved together",
                driver->library_folder);
    return false;
}

static bool wants_color(const Invocation *invocation) {
    bool color = stream_wants_color(stderr);
    LIST_EACH (item, &invocation->items) {
        const char *word = item->words[0];
        if (item->option.role == ROLE_GENERAL && strcmp(word, "-fdiagnostics-color=auto") != 0 &&
            (strstr(word, "diagnostics-color") || strstr(word, "color-diagnostics")))
            color = !strstr(word, "-fno-") && !strstr(word, "=never");
    }
    return color;
}

// Several passes read each source, and a pipe can be read only once.
static bool save_if_stream(Driver *driver, Input *input) {
    static unsigned serial;
    struct stat status;
    bool standard = strcmp(input->path, "-") == 0;
    if (!standard && (stat(input->path, &status) != 0 || !S_ISFIFO(status.st_mode)))
        return true;
    Text text = {0};
    const char *copy = NULL;
    if (standard ? driver_read_standard_input(&text) : driver_read_file(input->path, &text))
        copy = driver_write_temporary(
            driver, arena_format(&driver->arena, "%u-%s", serial++, basename(input->path)), &text);
    text_free(&text);
    *(standard ? &driver->standard_input : &input->path) = copy;
    return copy != NULL;
}

static bool save_streams(Driver *driver) {
    LIST_EACH (item, &driver->invocation.items)
        if (input_is_source(&item->input) && !save_if_stream(driver, &item->input))
            return false;
    return true;
}

static bool has_input(const Invocation *invocation, Language language) {
    LIST_EACH (item, &invocation->items)
        if (item->input.language == language)
            return true;
    return false;
}

static bool looks_plain(Driver *driver) {
    const Invocation *invocation = &driver->invocation;
    const Instrument *tool = invocation->tool;
    // A tool that filters assembly, adds sensors or marks passes takes each source by itself. And a
    // tool's compile options must not reach the link.
    if (tool && (tool->filter_assembly || tool->is_parallel || instrument_window(tool) ||
                 invocation->stage == STAGE_LINK))
        return false;
    LIST_EACH (item, &invocation->items) {
        const Input *input = &item->input;
        if (input->language == LANGUAGE_CILK5 ||
            (input_is_source(input) && guess_mentions_cilk(driver, input)))
            return false;
    }
    return true;
}

// Cilk may still come from a header, so the preprocessor looks while the host is already at work.
// Returns false, with nothing shown, if it finds some.
static bool try_as_plain(Driver *driver, int *status) {
    Process pass;
    whole_start(driver, false, PASS_CAPTURED, &pass);
    LIST_EACH (item, &driver->invocation.items) {
        if (input_is_source(&item->input) && preprocess_finds_cilk(driver, &item->input)) {
            process_free(&pass);
            return false;
        }
    }
    *status = whole_finish(driver, &pass);
    return true;
}

// For an input that needs no translation, in a command that does not link.
static int pass_through(Driver *driver, const Input *input) {
    Arguments arguments = {0};
    driver_add_predefined(driver, input->language, &arguments);
    driver_add_options(driver, ROLES_OF_HOST & ~ROLE_INPUT, &arguments);
    if (driver->invocation.serial && input->language != LANGUAGE_CILK5)
        elision_add_options(driver, input->language, (Elision){.reducers = true}, &arguments);
    input_add(input, &arguments);
    return pass_run(driver, &arguments);
}

// If the command links, `*linked` becomes what the linker takes in the input's place.
static int process_input(Driver *driver, const Input *input, Input *linked) {
    Stage stage = driver->invocation.stage;
    if (stage == STAGE_PREPROCESS || !input_is_source(input))
        return stage == STAGE_LINK ? EXIT_SUCCESS : pass_through(driver, input);
    __auto_type compile = input->language == LANGUAGE_FORTRAN ? fortran_compile : unit_compile;
    if (stage != STAGE_LINK)
        return compile(driver, input, stage == STAGE_SYNTAX ? NULL : output_path(driver, input));
    const char *object = output_intermediate(driver, input, "o");
    if (!object)
        return EXIT_FAILURE;
    *linked = (Input){.path = object};
    return compile(driver, input, object);
}

// As the host does, goes on to the other sources after an error.
static int run_by_input(Driver *driver) {
    if (!output_is_sound(driver))
        return EXIT_FAILURE;
    driver->echo = invocation_find(&driver->invocation, "-v") != NULL;
    int status = EXIT_SUCCESS;
    LIST_EACH (item, &driver->invocation.items) {
        Input input = item->input;
        int result =
            item->option.role == ROLE_INPUT ? process_input(driver, &input, &item->input) : 0;
        status = status ? status : result;
    }
    return status == 0 && driver->invocation.stage == STAGE_LINK ? whole_run(driver, true) : status;
}

// A tool adds nothing to Fortran's preprocessing, and its options for C would draw warnings.
static int run_with_fortran(Driver *driver) {
    Invocation *invocation = &driver->invocation;
    if (invocation->stage <= STAGE_PREPROCESS)
        invocation->tool = NULL;
    bool is_plain = !invocation->tool && !getenv(CC_MODULES_VARIABLE) &&
                    !has_input(invocation, LANGUAGE_C) && !has_input(invocation, LANGUAGE_CXX) &&
                    !has_input(invocation, LANGUAGE_CILK5);
    if (is_plain || invocation->stage <= STAGE_PREPROCESS)
        return whole_run(driver, false);
    return save_streams(driver) ? run_by_input(driver) : EXIT_FAILURE;
}

static int run(Driver *driver) {
    const Invocation *invocation = &driver->invocation;
    if (has_input(invocation, LANGUAGE_FORTRAN))
        return run_with_fortran(driver);
    bool cilk5 = has_input(invocation, LANGUAGE_CILK5);
    bool sources =
        cilk5 || has_input(invocation, LANGUAGE_C) || has_input(invocation, LANGUAGE_CXX);
    if (invocation->stage == STAGE_PREPROCESS && (cilk5 || invocation->serial))
        return run_by_input(driver);
    if (invocation->stage <= STAGE_PREPROCESS || !sources)
        return whole_run(driver, false);
    int status = EXIT_FAILURE;
    if (!save_streams(driver) || (looks_plain(driver) && try_as_plain(driver, &status)))
        return status;
    return run_by_input(driver);
}

// A makefile that knows the project's full path would put a tool's objects in place of the user's.
static bool spares_users_files(Driver *driver) {
    const Invocation *invocation = &driver->invocation;
    const char *project = getenv(CC_PROJECT_VARIABLE), *mirrors = getenv(CC_MIRRORS_VARIABLE);
    if (!project || !mirrors || invocation->stage < STAGE_ASSEMBLY)
        return true;
    const char *parent =
        invocation->output ? arena_adopt(&driver->arena, path_parent(invocation->output)) : ".";
    const char *folder = arena_adopt(&driver->arena, realpath(parent, NULL));
    if (!folder || !path_is_within(folder, project) || path_is_within(folder, mirrors))
        return true;
    print_error("this would write among your own files, in %s, and not in Heddle's copy of the "
                "project; have the build use a relative path",
                folder);
    return false;
}

static int carry_out(Driver *driver, Compiler compiler, Arguments *words) {
    if (!host_find(&driver->host, compiler, &driver->arena))
        return EXIT_FAILURE;
    if (driver->host.nested)
        return pass_run(driver, words);
    arguments_split(words, getenv(CC_FLAGS_VARIABLE) ?: "", &driver->arena);
    if (!find_library_folder(driver) ||
        !invocation_parse(&driver->invocation, compiler, words, &driver->arena) ||
        !spares_users_files(driver))
        return EXIT_FAILURE;
    driver->color = wants_color(&driver->invocation);
    return run(driver);
}

int cc_main(Compiler compiler, int count, char **arguments) {
    Driver driver = {0};
    Arguments words = {0};
    arguments_add_array(&words, (const char *const *)arguments, (size_t)count);
    process_on_fatal_signal(NULL);
    int status = carry_out(&driver, compiler, &words);
    temporary_remove_all();
    LIST_FREE(&words);
    invocation_free(&driver.invocation);
    host_free(&driver.host);
    arena_free(&driver.arena);
    return status;
}
