#include "base/path.h"

#include "base/memory.h"
#include "base/strings.h"
#include "base/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum {
    BY_FOLDER = FNM_PATHNAME | FNM_LEADING_DIR
};

static void drop_last_name(Text *path, size_t fixed) {
    while (path->length > fixed && path->bytes[--path->length] != '/')
        continue;
    path->bytes[path->length] = 0;
}

char *path_normalize(const char *path) {
    bool absolute = *path == '/';
    Text normal = {0};
    text_add(&normal, absolute ? "/" : "");
    size_t fixed = normal.length; // the start, which no `..` can take back
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool up = length == 2 && string_starts(path, "..");
        if (up && normal.length > fixed) {
            drop_last_name(&normal, fixed);
        } else if (length && !(length == 1 && *path == '.') && !(up && absolute)) {
            text_add(&normal, normal.length > absolute ? "/" : "");
            text_add_bytes(&normal, path, length);
            fixed = up ? normal.length : fixed;
        }
    }
    text_add(&normal, normal.length ? "" : ".");
    return text_release(&normal);
}

char *path_join(const char *folder, const char *path) {
    char *whole = *path == '/' ? string_copy(path) : string_format("%s/%s", folder, path);
    char *normal = path_normalize(whole);
    free(whole);
    return normal;
}

char *path_parent(const char *path) {
    return path_join(path, "..");
}

char *path_relative(const char *folder, const char *path) {
    char *common = string_copy(folder);
    Text way = {0};
    while (!path_is_within(path, common)) {
        char *parent = path_parent(common);
        free(common);
        common = parent;
        text_add(&way, "../");
    }
    text_print(&way, "./%s", path + strlen(common));
    char *normal = path_normalize(way.bytes);
    text_free(&way);
    free(common);
    return normal;
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

bool path_leads_out(const char *path) {
    return path_is_within(path, "..");
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot : path + strlen(path);
}

bool path_has_extension(const char *path, const char *extensions) {
    const char *extension = path_extension(path);
    return *extension && string_is_among(extension, strlen(extension), extensions);
}

static bool match_with(const char *pattern, const char *string, int flags) {
    Text escaped = {0};
    for (; *pattern; pattern++)
        text_print(&escaped, "%s%c", strchr("[\\", *pattern) ? "\\" : "", *pattern);
    bool matches = fnmatch(text_string(&escaped), string, flags) == 0;
    text_free(&escaped);
    return matches;
}

bool wildcards_match(const char *pattern, const char *string) {
    return match_with(pattern, string, 0);
}

bool path_matches(const char *pattern, const char *path) {
    const char *any = strstr(pattern, "**/");
    if (!any)
        return match_with(pattern, path, BY_FOLDER);
    char *start = string_format("%.*s*", (int)(any - pattern), pattern);
    bool matches = false;
    for (const char *rest = path; rest && !matches; rest = strchr(rest, '/'), rest += !!rest) {
        char *folders = string_format("%.*s", (int)(rest - path), path);
        matches = match_with(start, folders, BY_FOLDER) && path_matches(any + strlen("**/"), rest);
        free(folders);
    }
    free(start);
    return matches;
}
