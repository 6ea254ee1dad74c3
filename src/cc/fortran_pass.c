#include "cc/fortran_pass.h"

#include "base/diagnostic_print.h"
#include "base/path.h"
#include "base/strings.h"
#include "cc/notes.h"
#include "cc/outputs.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Driver *driver;
    const char *modules; // Heddle's own folder for them; or NULL
    const char *home;    // the current folder, if the host must run in that one instead; or NULL
    Arguments arguments;
} Command;

static bool has_modules(const char *path) {
    DIR *folder = opendir(path);
    bool found = false;
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));)
        found = path_has_extension(entry->d_name, ".mod .smod");
    if (folder)
        closedir(folder);
    return found;
}

static bool is_search_path(const Option *option) {
    return option_is(option, "-I") || option_is(option, "-J");
}

// gfortran looks everywhere else before the folder that it writes modules to, and so would take
// those that the user's own build left, however old. Only the folder that it runs in comes first.
static bool sees_other_modules(const Driver *driver, const char *source_folder) {
    LIST_EACH (item, &driver->invocation.items)
        if (is_search_path(&item->option) && has_modules(item->option.value))
            return true;
    return has_modules(".") || has_modules(source_folder);
}

static const char *from_home(const Command *command, const char *path) {
    return command->home && *path != '/' && strcmp(path, "-") != 0
               ? arena_format(&command->driver->arena, "%s/%s", command->home, path)
               : path;
}

// Marks need Fortran 2008 and GNU's `loc`, and the marked text has been preprocessed.
static bool upsets_marks(const char *word) {
    return string_starts(word, "-std=f") || strcmp(word, "-cpp") == 0 ||
           string_starts(word, "-pedantic");
}

static void add_users_options(Command *command, unsigned roles, bool is_marked) {
    LIST_EACH (item, &command->driver->invocation.items) {
        if (!(item->option.role & roles) || (is_marked && upsets_marks(item->words[0])))
            continue;
        if (command->modules && is_search_path(&item->option))
            ARGUMENTS_ADD(&command->arguments, "-I", from_home(command, item->option.value));
        else
            arguments_add_array(&command->arguments, item->words, item->words[1] ? 2 : 1);
    }
    if (command->modules)
        ARGUMENTS_ADD(&command->arguments, "-J", command->modules);
    if (command->home)
        ARGUMENTS_ADD(&command->arguments, "-I", command->home);
}

// Those that keep C's library calls from being inlined are for C alone.
static void add_tools_options(Command *command) {
    Arguments options = {0};
    driver_add_tool_compile_options(command->driver, &options);
    LIST_EACH (option, &options)
        if (**option != '@' && strcmp(*option, "-fno-builtin") != 0)
            LIST_ADD(&command->arguments, *option);
    LIST_FREE(&options);
    // libgfortran's handlers for a crash would take the place of the tool's.
    if (invocation_wants_events(&command->driver->invocation))
        LIST_ADD(&command->arguments, "-fno-backtrace");
}

static void start(Command *command, Process *process) {
    bool has_left = command->home && chdir(command->modules) == 0;
    pass_start(command->driver, process, &command->arguments, PASS_CAPTURED);
    if (has_left && chdir(command->home) != 0) {
        print_error("cannot return to %s", command->home);
        exit(EXIT_FAILURE);
    }
}

void fortran_pass_start(Driver *driver, const Input *input, FortranPass pass, Process *process) {
    const char *modules = getenv(CC_MODULES_VARIABLE);
    const char *folder = arena_adopt(&driver->arena, path_parent(input->path));
    bool preprocesses = strcmp(pass.words[0], "-E") == 0;
    Command command = {driver, .modules = modules && *modules ? modules : NULL};
    Arguments *arguments = &command.arguments;
    if (command.modules && !preprocesses && sees_other_modules(driver, folder))
        command.home = arena_adopt(&driver->arena, getcwd(NULL, 0));
    if (pass.marked)
        ARGUMENTS_ADD(arguments, "-fpreprocessed", "-w", "-I", from_home(&command, folder));
    add_users_options(&command,
                      ROLE_GENERAL | ROLE_PREPROCESSOR | (pass.output ? ROLE_SIDE_OUTPUT : 0),
                      pass.marked);
    add_tools_options(&command);
    // Lines are then told from the user's folder, as those of the marks are.
    if (command.home)
        LIST_ADD(arguments, arena_format(&driver->arena, "-fdebug-prefix-map=%s=%s",
                                         command.modules, command.home));
    if (!pass.marked && !preprocesses)
        output_add_dependency_options(driver, input, arguments);
    if (pass.output)
        notes_ask_for_remarks(driver, input, arguments);
    arguments_add_array(arguments, pass.words, pass.words[1] ? 2 : 1);
    if (pass.output)
        ARGUMENTS_ADD(arguments, "-o", from_home(&command, pass.output));
    Input source = pass.marked ? (Input){.path = pass.marked} : *input;
    source.path = from_home(&command, source.path);
    input_add(&source, arguments);
    start(&command, process);
}
