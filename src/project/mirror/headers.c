// Notices a change to a header that the build read from outside the project, and so from no copy.
#include "project/mirror/mirror.h"

#include "base/file.h"
#include "base/folder.h"

#include <string.h>

const char *mirror_header_lists(Mirror *mirror) {
    return arena_format(&mirror->arena, "%s/headers", mirror_objects(mirror));
}

// A line is as CC_HEADERS_VARIABLE describes.
static bool has_changed(const char *line) {
    char *rest;
    long long seconds = strtoll(line, &rest, 10);
    long nanoseconds = *rest == '.' ? strtol(rest + 1, &rest, 10) : -1;
    struct stat status;
    return *rest != ' ' || stat(rest + 1, &status) != 0 || status.st_ctim.tv_sec != seconds ||
           status.st_ctim.tv_nsec != nanoseconds;
}

static bool lists_a_change(const char *path) {
    Text list = {0};
    bool found = false;
    char *rest = file_read(path, &list) ? list.bytes : NULL;
    for (const char *line; !found && (line = strsep(&rest, "\n"));)
        found = *line && has_changed(line);
    text_free(&list);
    return found;
}

bool mirror_headers_have_changed(Mirror *mirror) {
    const char *folder = mirror_header_lists(mirror);
    Arguments names = {0};
    folder_list(folder, &mirror->arena, &names);
    bool found = false;
    LIST_EACH (name, &names)
        found = found || lists_a_change(arena_format(&mirror->arena, "%s/%s", folder, *name));
    LIST_FREE(&names);
    return found;
}
