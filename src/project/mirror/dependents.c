// Files are matched by name alone, so this may rebuild more than it must.
#include "project/mirror/mirror.h"

#include "project/mirror/kinds.h"
#include "project/mirror/mentions.h"
#include "project/target.h"

#include <fcntl.h>
#include <string.h>

static bool is_forced(const Tree *tree, const char *name) {
    LIST_EACH (entry, &tree->entries)
        if (entry->kind == ENTRY_FILE && mentions_have(entry->mentions, MENTION_FORCED, name))
            return true;
    return false;
}

static bool includes(const Entry *entry, const char *name) {
    return mentions_have(entry->mentions, MENTION_INCLUDE, name) ||
           (target_is_header(name) && mentions_have(entry->mentions, MENTION_INCLUDE, "*"));
}

static void touch(Mirror *mirror, Entry *entry) {
    const char *copy = mirror_path(mirror, entry->path);
    utimensat(AT_FDCWD, copy, NULL, AT_SYMLINK_NOFOLLOW);
    entry->copy = stamp_of(copy);
}

// What uses a Fortran module depends on the source that defines it.
static void add_modules(const Entry *entry, Arguments *changed_names, Arena *arena) {
    const char *rest = entry->mentions;
    for (char *module; (module = mentions_next(&rest, MENTION_MODULE));)
        LIST_ADD(changed_names, arena_adopt(arena, module));
}

void mirror_touch_dependents(Mirror *mirror, Arguments *changed_names, bool everything) {
    Tree *tree = &mirror->manifest.tree;
    bool *touched = memory_new(tree->entries.count + 1);
    Arena modules = {0};
    for (size_t next = 0; !everything && next < changed_names->count; next++) {
        const char *name = changed_names->items[next];
        everything = is_forced(tree, name);
        for (size_t i = 0; i < tree->entries.count; i++) {
            const Entry *entry = &tree->entries.items[i];
            if (!touched[i] && entry->kind == ENTRY_FILE && includes(entry, name)) {
                touched[i] = true;
                LIST_ADD(changed_names, basename(entry->path));
            }
            if (entry->kind == ENTRY_FILE && strcmp(basename(entry->path), name) == 0)
                add_modules(entry, changed_names, &modules);
        }
    }
    for (size_t i = 0; i < tree->entries.count; i++) {
        Entry *entry = &tree->entries.items[i];
        if (entry->kind == ENTRY_FILE && file_is_code(entry->path) &&
            !target_is_header(entry->path) && (everything || touched[i]))
            touch(mirror, entry);
    }
    free(touched);
    changed_names->count = 0;
    arena_free(&modules);
}
