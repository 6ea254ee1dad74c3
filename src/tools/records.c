#include "tools/records.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/strings.h"
#include "events/rank.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int compare_paths(const void *one, const void *other) {
    return strverscmp(*(const char *const *)one, *(const char *const *)other);
}

static Arguments list_files(const char *path, Arena *arena) {
    Arguments names = {0}, paths = {0};
    const char *folder = arena_adopt(arena, path_parent(path)), *stem = basename(path);
    folder_list(folder, arena, &names);
    LIST_EACH (name, &names)
        if (string_starts(*name, stem))
            LIST_ADD(&paths, arena_format(arena, "%s%s", path, *name + strlen(stem)));
    LIST_FREE(&names);
    LIST_SORT(&paths, compare_paths);
    return paths;
}

void records_list_ranks(const char *path, Arena *arena, Arguments *paths) {
    Arguments all = list_files(path, arena);
    LIST_EACH (file, &all) {
        const char *suffix = *file + strlen(path);
        if (!*suffix || string_starts(suffix, RANK_SUFFIX))
            LIST_ADD(paths, *file);
    }
    LIST_FREE(&all);
}

void records_read_lines(const char *path, Text *lines) {
    Arena arena = {0};
    Arguments paths = {0};
    records_list_ranks(path, &arena, &paths);
    LIST_EACH (file, &paths) {
        Text text = {0};
        file_read(*file, &text);
        const char *start = text_string(&text), *last = memrchr(start, '\n', text.length);
        text_add_bytes(lines, start, last ? (size_t)(last + 1 - start) : 0);
        text_free(&text);
    }
    LIST_FREE(&paths);
    arena_free(&arena);
}

uint64_t records_size(const char *path) {
    Arena arena = {0};
    Arguments paths = list_files(path, &arena);
    uint64_t size = 0;
    struct stat status;
    LIST_EACH (file, &paths)
        size += stat(*file, &status) == 0 ? (uint64_t)status.st_size : 0;
    LIST_FREE(&paths);
    arena_free(&arena);
    return size;
}

void records_remove(const char *path) {
    Arena arena = {0};
    Arguments paths = list_files(path, &arena);
    LIST_EACH (file, &paths)
        unlink(*file);
    LIST_FREE(&paths);
    arena_free(&arena);
}
