#include "cc/driver.h"

#include "base/diagnostic_print.h"
#include "base/file.h"
#include "base/strings.h"
#include "base/temporary.h"

#include <errno.h>
#include <string.h>

enum {
    LONGEST_COMMAND = 100 * 1024 // in bytes; Linux promises 128 KiB with the environment
};

bool driver_read_file(const char *path, Text *contents) {
    if (file_read(path, contents))
        return true;
    print_error("cannot read %s: %s", path, strerror(errno));
    return false;
}

bool driver_read_standard_input(Text *contents) {
    char block[65536];
    for (size_t length; (length = fread(block, 1, sizeof block, stdin)) > 0;)
        text_add_bytes(contents, block, length);
    if (ferror(stdin))
        print_error("cannot read standard input: %s", strerror(errno));
    return !ferror(stdin);
}

const char *driver_readable_path(const Driver *driver, const Input *input) {
    return strcmp(input->path, "-") == 0 ? driver->standard_input : input->path;
}

bool driver_write_file(const char *path, const Text *contents) {
    if (file_write(path, contents->bytes, contents->length))
        return true;
    print_error("cannot write %s: %s", path, strerror(errno));
    return false;
}

const char *driver_write_temporary(Driver *driver, const char *name, const Text *contents) {
    const char *path = temporary_path(name, &driver->arena);
    return path && driver_write_file(path, contents) ? path : NULL;
}

static void add_directly_or_by_file(Driver *driver, const Arguments *arguments,
                                    Arguments *command) {
    static unsigned files_written;
    Text line = {0};
    arguments_quote(arguments, &line);
    const char *path = NULL;
    if (line.length > LONGEST_COMMAND)
        path = driver_write_temporary(
            driver, arena_format(&driver->arena, "arguments-%u", files_written++), &line);
    if (path)
        LIST_ADD(command, arena_format(&driver->arena, "@%s", path));
    else
        arguments_add_all(command, arguments);
    text_free(&line);
}

static void echo(const Arguments *command) {
    Text line = {0};
    arguments_quote(command, &line);
    fprintf(stderr, "heddle: %s\n", text_string(&line));
    text_free(&line);
}

void pass_start(Driver *driver, Process *pass, Arguments *arguments, PassOutput output) {
    bool captured = output == PASS_CAPTURED;
    Arguments command = {0};
    arguments_add_all(&command, &driver->host.command);
    if (captured && driver->color)
        LIST_ADD(&command, "-fdiagnostics-color=always");
    add_directly_or_by_file(driver, arguments, &command);
    if (driver->echo)
        echo(&command);
    ProcessOptions options = {driver->standard_input, captured, captured};
    if (!process_start(pass, &command, options))
        print_error("cannot run %s: %s", command.items[0], strerror(errno));
    LIST_FREE(&command);
    LIST_FREE(arguments);
}

static void show_messages(Driver *driver, const Process *pass) {
    fwrite(text_string(&pass->errors), 1, pass->errors.length, stderr);
    if (pass->signal)
        print_error("%s was ended by a signal: %s", driver->host.command.items[0],
                    strsignal(pass->signal));
}

int pass_show(Driver *driver, Process *pass) {
    int status = process_wait(pass);
    show_messages(driver, pass);
    size_t length = pass->output.length;
    if (fwrite(text_string(&pass->output), 1, length, stdout) != length || fflush(stdout) != 0) {
        print_error("cannot write to standard output: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}

int pass_run(Driver *driver, Arguments *arguments) {
    Process pass;
    pass_start(driver, &pass, arguments, PASS_SHOWN);
    int status = pass_show(driver, &pass);
    process_free(&pass);
    return status;
}

bool pass_run_quietly(Driver *driver, Process *pass, Arguments *arguments) {
    pass_start(driver, pass, arguments, PASS_CAPTURED);
    if (process_wait(pass) != 0)
        show_messages(driver, pass);
    return pass->status == 0;
}

static bool user_defines(const Invocation *invocation, const char *macro) {
    LIST_EACH (item, &invocation->items) {
        const char *value = item->option.value;
        if (option_is(&item->option, "-D") && strcspn(value, "=") == strlen(macro) &&
            string_starts(value, macro))
            return true;
    }
    return false;
}

void driver_add_dialect(Language language, Arguments *arguments) {
    if (language == LANGUAGE_CILK5)
        ARGUMENTS_ADD(arguments, "-std=gnu11", "-fgnu89-inline", "-fcommon");
}

void driver_add_predefined(Driver *driver, Language language, Arguments *arguments) {
    const char *headers = arena_format(&driver->arena, "%s/include", driver->library_folder);
    ARGUMENTS_ADD(arguments, "-isystem", headers);
    if (!user_defines(&driver->invocation, "__cilk"))
        LIST_ADD(arguments, "-D__cilk=300");
    if (invocation_wants_events(&driver->invocation) && !driver->invocation.tool->serial)
        LIST_ADD(arguments, "-D__HEDDLE_EVENTS__");
    if (driver->invocation.serial)
        LIST_ADD(arguments, "-D__HEDDLE_SERIAL__");
    if (instrument_window(driver->invocation.tool))
        LIST_ADD(arguments, "-D__HEDDLE_WINDOW__");
    if (language != LANGUAGE_CILK5)
        return;
    ARGUMENTS_ADD(arguments, "-D__CILK__", "-isystem",
                  arena_format(&driver->arena, "%s/cilk5", headers), "-include", "heddle/abi.h",
                  "-include", "cilk5/prelude.h");
    driver_add_dialect(language, arguments);
}

static void ask_tool(Driver *driver, void (*add)(const InstrumentContext *, Arguments *),
                     Arguments *arguments) {
    Arguments options = {0};
    invocation_add_items(&driver->invocation, ROLES_OF_HOST & ~(ROLE_INPUT | ROLE_OUTPUT),
                         &options);
    InstrumentContext context = {
        .host = &driver->host,
        .user_options = &options,
        .library_folder = driver->library_folder,
        .shared = invocation_find(&driver->invocation, "-shared") != NULL,
        .arena = &driver->arena,
    };
    add(&context, arguments);
    LIST_FREE(&options);
}

void driver_add_tool_compile_options(Driver *driver, Arguments *arguments) {
    const Instrument *tool = driver->invocation.tool;
    if (tool && tool->add_compile_arguments)
        ask_tool(driver, tool->add_compile_arguments, arguments);
}

void driver_add_tool_link_options(Driver *driver, Arguments *arguments) {
    const Instrument *tool = driver->invocation.tool;
    if (tool && tool->add_link_arguments)
        ask_tool(driver, tool->add_link_arguments, arguments);
}

void driver_add_options(Driver *driver, unsigned roles, Arguments *arguments) {
    invocation_add_items(&driver->invocation, roles, arguments);
    driver_add_tool_compile_options(driver, arguments);
    if (host_is_clang(&driver->host))
        LIST_ADD(arguments, "-Qunused-arguments");
}
