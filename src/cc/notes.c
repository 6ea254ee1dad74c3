#include "cc/notes.h"

#include "base/file.h"
#include "base/hash.h"

#include <inttypes.h>
#include <unistd.h>

static const char *here(Driver *driver) {
    return arena_adopt(&driver->arena, getcwd(NULL, 0)) ?: ".";
}

static const char *path_for(Driver *driver, const Input *input, const char *extension) {
    const char *folder = getenv(NOTES_VARIABLE);
    return folder && *folder
               ? arena_format(&driver->arena, "%s/%016" PRIx64 ".%s", folder,
                              hash_string(hash_string(HASH_START, here(driver)), input->path),
                              extension)
               : NULL;
}

void notes_save_outline(Driver *driver, const Input *input, const Text *outline) {
    const char *path = path_for(driver, input, "outline");
    if (!path)
        return;
    Arguments flags = {0};
    invocation_add_items(&driver->invocation, ROLE_GENERAL | ROLE_PREPROCESSOR, &flags);
    const char *whole =
        arena_format(&driver->arena, "%s\t%s\t%s\t%s\n%s", here(driver), input->path,
                     arguments_to_line(&driver->host.command, &driver->arena),
                     arguments_to_line(&flags, &driver->arena), text_string(outline));
    LIST_FREE(&flags);
    file_replace(path, whole, strlen(whole));
}

void notes_ask_for_remarks(Driver *driver, const Input *input, Arguments *arguments) {
    if (!path_for(driver, input, ""))
        return;
    const char *of_gcc = path_for(driver, input, "gcc"),
               *of_clang = path_for(driver, input, "clang");
    unlink(of_gcc);
    unlink(of_clang);
    if (host_is_clang(&driver->host))
        ARGUMENTS_ADD(arguments, "-fsave-optimization-record",
                      "-foptimization-record-passes=loop-vectorize",
                      arena_format(&driver->arena, "-foptimization-record-file=%s", of_clang));
    else
        LIST_ADD(arguments,
                 arena_format(&driver->arena, "-fopt-info-vec-optimized-missed=%s", of_gcc));
}
