// With `-I..`, a build may read any neighbour of the project, and there may be too many to copy. So
// each is linked while the build goes on. The links are gone before the program runs.
#include "project/mirror/mirror.h"

#include "base/folder.h"
#include "base/path.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

void mirror_open_lookouts(Mirror *mirror) {
    const Tree *tree = &mirror->manifest.tree;
    Arena *arena = &mirror->arena;
    LIST_EACH (lookout, &tree->lookouts) {
        const char *folder = arena_adopt(arena, path_join(tree->root, *lookout));
        Arguments names = {0};
        folder_list(folder, arena, &names);
        LIST_EACH (name, &names) {
            const char *path = arena_adopt(arena, path_join(*lookout, *name));
            if (**name != '.' && !tree_find(tree, path) &&
                symlink(arena_adopt(arena, path_join(folder, *name)), mirror_path(mirror, path)))
                continue; // the project's own folder is there already
        }
        LIST_FREE(&names);
    }
}

static bool leads_to_original(const Mirror *mirror, const char *link) {
    char target[PATH_MAX] = {0};
    return readlink(link, target, sizeof target - 1) > 0 &&
           strcmp(target, link + strlen(mirror->base)) == 0;
}

void mirror_close_lookouts(Mirror *mirror) {
    Arena *arena = &mirror->arena;
    for (const char *folder = mirror->root; strcmp(folder, mirror->base) != 0;) {
        folder = arena_adopt(arena, path_parent(folder));
        Arguments names = {0};
        folder_list(folder, arena, &names);
        LIST_EACH (name, &names) {
            const char *link = arena_format(arena, "%s/%s", folder, *name);
            const char *path = arena_adopt(arena, path_relative(mirror->root, link));
            const Entry *entry = tree_find(&mirror->manifest.tree, path);
            if (leads_to_original(mirror, link) && !(entry && entry->kind == ENTRY_INPUT))
                unlink(link);
        }
        LIST_FREE(&names);
    }
}
