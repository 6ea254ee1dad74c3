#include "cc/notes.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/strings.h"
#include "front/token.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *here(Driver *driver) {
    return arena_adopt(&driver->arena, getcwd(NULL, 0)) ?: ".";
}

static const char *path_in(const char *folder, Driver *driver, const Input *input,
                           const char *extension) {
    return folder && *folder
               ? arena_format(&driver->arena, "%s/%016" PRIx64 ".%s", folder,
                              hash_string(hash_string(HASH_START, here(driver)), input->path),
                              extension)
               : NULL;
}

static const char *path_for(Driver *driver, const Input *input, const char *extension) {
    return path_in(getenv(NOTES_VARIABLE), driver, input, extension);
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

// The absolute path in a marker such as `# 1 "/opt/lib/a.h" 1`, which enters a header; or NULL.
static const char *entered_header(const char *marker, Arena *arena) {
    const char *open = strchr(marker, '"'), *close = memrchr(open, '"', strcspn(open, "\n"));
    return close > open && string_starts(close, "\" 1") ? line_marker_path(arena, open + 1, close)
                                                        : NULL;
}

static bool is_outside(Driver *driver, const char *header) {
    if (string_starts(header, "/usr/include/") || string_starts(header, "/usr/lib/") ||
        path_is_within(header, driver->library_folder))
        return false;
    const char *real = arena_adopt(&driver->arena, realpath(header, NULL));
    const char *known[] = {getenv(CC_PROJECT_VARIABLE), getenv(CC_MIRRORS_VARIABLE)};
    for (size_t i = 0; real && i < COUNT_OF(known); i++)
        if (known[i] && (path_is_within(real, known[i]) || path_is_within(header, known[i])))
            return false;
    return true;
}

void notes_save_headers(Driver *driver, const Input *input, const Text *preprocessed) {
    const char *folder = getenv(CC_HEADERS_VARIABLE), *path = path_in(folder, driver, input, "txt");
    if (!path)
        return;
    Text lines = {0};
    for (const char *at = text_string(preprocessed); (at = strstr(at, "\n# 1 \"/")); at++) {
        const char *header = entered_header(at, &driver->arena);
        struct stat status;
        if (header && is_outside(driver, header) && stat(header, &status) == 0)
            text_print(&lines, "%jd.%ld %s\n", (intmax_t)status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec, header);
    }
    if (lines.length && folder_make(folder, 0777))
        file_replace(path, lines.bytes, lines.length);
    text_free(&lines);
}
