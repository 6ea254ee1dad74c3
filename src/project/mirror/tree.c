// Questions about a tree that has been scanned.
#include "project/mirror/tree.h"

#include "base/path.h"
#include "base/strings.h"
#include "project/mirror/kinds.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static int compare_entries(const void *left, const void *right) {
    return strcmp(((const Entry *)left)->path, ((const Entry *)right)->path);
}

void tree_sort(Tree *tree) {
    LIST_SORT(&tree->entries, compare_entries);
}

const Entry *tree_find(const Tree *tree, const char *path) {
    return tree && tree->entries.count
               ? bsearch(&(Entry){.path = path}, tree->entries.items, tree->entries.count,
                         sizeof(Entry), compare_entries)
               : NULL;
}

// Returns the rest of the path.
static const char *skip_upward(const char *path, int *levels) {
    for (; string_starts(path, "../"); path += 3)
        ++*levels;
    return path;
}

char *tree_origin(const Tree *tree, const char *path) {
    for (size_t i = 0; tree->overlays && i < tree->overlays->count; i++)
        if (strcmp(tree->overlays->items[i].path, path) == 0)
            return string_copy(tree->overlays->items[i].origin);
    int levels = 0;
    const char *rest = skip_upward(path, &levels);
    if (!levels || !tree->outside || path_leads_out(rest))
        return path_join(tree->root, path);
    char *top = string_format("%s/%d/%.*s", tree->outside, levels, (int)strcspn(rest, "/"), rest);
    bool was_sent = access(top, F_OK) == 0;
    free(top);
    return was_sent ? string_format("%s/%d/%s", tree->outside, levels, rest)
                    : path_join(tree->root, path);
}

char *tree_origin_of_ancestor(const Tree *tree, const char *path) {
    int levels = 1;
    skip_upward(path, &levels);
    return tree->outside ? string_format("%s/%d", tree->outside, levels)
                         : path_join(tree->root, path);
}

const Entry *tree_find_by_ending(const Tree *tree, const char *path) {
    const char *ending = skip_upward(path, &(int){0});
    const Entry *found = NULL;
    LIST_EACH (entry, &tree->entries) {
        size_t length = strlen(entry->path), start = length - strlen(ending);
        if (length < strlen(ending) || strcmp(entry->path + start, ending) != 0 ||
            (start && entry->path[start - 1] != '/'))
            continue;
        if (found)
            return NULL;
        found = entry;
    }
    return found;
}

void tree_free(Tree *tree) {
    LIST_FREE(&tree->entries);
    arena_free(&tree->arena);
    *tree = (Tree){0};
}

bool patterns_match(const Arguments *patterns, const char *path) {
    LIST_EACH (pattern, patterns) {
        if (path_matches(*pattern, path))
            return true;
        // As in .gitignore, `*.log` holds in every folder.
        if (!strchr(*pattern, '/') && strpbrk(*pattern, "*?") &&
            wildcards_match(*pattern, basename(path)))
            return true;
    }
    return false;
}

// What the user's own `make` writes would otherwise cancel a run each time.
bool entry_matters(const Config *config, const Entry *entry) {
    if (file_is_settings(entry->path))
        return true;
    if (entry->kind == ENTRY_FOLDER || patterns_match(&config->ignore, entry->path))
        return false;
    return (entry->kind != ENTRY_PRODUCT && entry->kind != ENTRY_HUGE) ||
           patterns_match(&config->inputs, entry->path);
}

static int64_t nanoseconds(struct timespec time) {
    const int64_t most_seconds = INT64_MAX / 1000000000 - 1;
    int64_t seconds = time.tv_sec > most_seconds ? most_seconds : time.tv_sec < 0 ? 0 : time.tv_sec;
    return seconds * 1000000000 + time.tv_nsec;
}

Stamp stamp_from(const struct stat *status) {
    return (Stamp){status->st_size, nanoseconds(status->st_mtim), nanoseconds(status->st_ctim),
                   (int64_t)(status->st_ino & INT64_MAX)};
}

Stamp stamp_of(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 ? stamp_from(&status) : (Stamp){0};
}

bool stamps_equal(Stamp one, Stamp other) {
    return one.size == other.size && one.modified == other.modified &&
           one.changed == other.changed && one.inode == other.inode;
}

int64_t stamp_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}
