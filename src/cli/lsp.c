// `heddle lsp`.
#include "base/diagnostic_print.h"
#include "base/file.h"
#include "base/process.h"
#include "cli/command.h"
#include "lsp/server.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// The folder is between YAML's single quotes, in which a quote is doubled.
static void fill_in_headers(Text *settings, const char *library) {
    Text folder = {0};
    text_print(&folder, "%s/include", library);
    text_replace(&folder, "'", "''");
    text_replace(settings, "@INCLUDE@", text_string(&folder));
    text_free(&folder);
}

static int print_clangd_settings(void) {
    Arena arena = {0};
    const char *found_library = arena_adopt(&arena, process_own_library_folder());
    const char *library = found_library ? found_library : "lib/heddle";
    const char *pattern = arena_format(&arena, "%s/editors/clangd/settings.yaml", library);
    Text settings = {0};
    bool found = file_read(pattern, &settings);
    if (found) {
        fill_in_headers(&settings, library);
        fputs(text_string(&settings), stdout);
    } else {
        print_error("cannot read %s: %s", pattern, strerror(errno));
    }
    text_free(&settings);
    arena_free(&arena);
    return command_finish(found ? STATUS_CLEAN : STATUS_USAGE);
}

static int run(int count, char **arguments) {
    bool local = false, stdio = false, for_clangd = false;
    const Flag flags[] = {
        {"--local", &local}, {"--stdio", &stdio}, {"--clangd-settings", &for_clangd}, {0}};
    int status;
    if (!command_read_flags(&lsp_command, count, arguments, flags, &status))
        return status;
    if (for_clangd)
        return print_clangd_settings();
    if (isatty(STDIN_FILENO))
        fputs("This is for an editor to run; see 'heddle help lsp'. Ctrl-D ends it.\n", stderr);
    return server_run(local);
}

const Command lsp_command = {
    .name = "lsp",
    .usage = "[--local] [--stdio] | --clangd-settings",
    .summary = "be an editor's language server, and show the answers at each save",
    .description =
        "Speaks the Language Server Protocol on standard input and output, beside clangd. It runs\n"
        "nothing in a project until 'heddle init' or 'heddle trust' has been run there. Plugins\n"
        "for Neovim and Emacs are in lib/heddle/editors.\n"
        "\n"
        "Options:\n"
        "  --local              run the tools here, whatever 'remote' says\n"
        "  --stdio              changes nothing; some editors pass it\n"
        "  --clangd-settings    print a .clangd file with which clangd reads Cilk\n",
    .run = run,
};
