// Finds what a project needs from beyond its root. All of it is copied, and nothing is linked,
// since a build may write or remove whatever it can reach.
#include "project/mirror/walk.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "project/mirror/kinds.h"
#include "project/mirror/mentions.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_PER_MENTION = 5000 // a larger folder was probably not meant as part of the program
};

// Each path is from the root.
typedef struct {
    Walk *walk;
    Tree *tree;
    Arena *arena;
    Arguments reached;
    Arguments searched; // folders above the root, as `..`, that may be in a compiler's search path
    Arguments roamed;   // those of them in which the build may go anywhere
} Search;

static bool is_above_root(const char *path) {
    return strcmp(basename(path), "..") == 0;
}

static bool exists(const Search *search, const char *path) {
    char *file = tree_origin(search->tree, path);
    bool found = access(file, F_OK) == 0;
    free(file);
    return found;
}

static const char *parent_of(Search *search, const char *path) {
    return arena_adopt(search->arena, path_parent(path));
}

static const char *resolve(Search *search, const char *folder, const char *mention) {
    const char *whole =
        arena_format(search->arena, "%s/%s/%s", search->tree->root, folder, mention);
    whole = arena_adopt(search->arena, path_normalize(whole));
    return arena_adopt(search->arena, path_relative(search->tree->root, whole));
}

// `path` leads out of the root. A header brings its neighbours, which it may include.
static void reach(Search *search, const char *path, size_t most) {
    Tree *tree = search->tree;
    Walk *walk = search->walk;
    if (is_above_root(path))
        return;
    const char *parent = parent_of(search, path);
    if (!exists(search, path) || (file_is_code(path) && !is_above_root(parent))) {
        reach(search, parent, most);
        return;
    }
    LIST_EACH (reached, &search->reached)
        if (path_is_within(path, *reached))
            return;
    LIST_ADD(&search->reached, path);
    walk_announce(walk, arena_adopt(search->arena, tree_origin(tree, parent)));
    size_t before = tree->entries.count;
    walk->room = before + most < WALK_MOST_ENTRIES ? before + most : WALK_MOST_ENTRIES;
    for (; !is_above_root(parent); parent = parent_of(search, parent))
        walk_add_folder_entry(walk, parent);
    walk_visit(walk, path);
    if (tree->entries.count >= walk->room && walk->room < WALK_MOST_ENTRIES)
        tree->entries.count = before;
}

// A path may be from the file's own folder, or from where the build or the program runs.
static void follow_mention(Search *search, const char *file, const char *mention,
                           Arguments *folders_above) {
    const char *run_folder = search->walk->options->config->recipe.folder.text;
    const char *folders[] = {parent_of(search, file), run_folder ? run_folder : ".", "."};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path = resolve(search, folders[i], mention);
        if (is_above_root(path) && !file_is_code(file))
            arguments_add_once(folders_above, path);
        if (path_leads_out(path))
            reach(search, path, MOST_PER_MENTION);
        if (exists(search, path))
            return;
    }
}

static void follow_mentions(Search *search, Entry entry, MentionKind kind,
                            Arguments *folders_above) {
    for (char *mention; (mention = mentions_next(&entry.mentions, kind)); free(mention))
        follow_mention(search, entry.path, mention, folders_above);
}

static void look_for_include(Search *search, const char *folder, const char *name) {
    char *path = path_join(folder, name);
    if (*name != '/' && exists(search, path)) {
        const char *found = resolve(search, ".", path);
        if (path_leads_out(found))
            reach(search, found, MOST_PER_MENTION);
    }
    free(path);
}

static void follow_includes(Search *search, Entry entry, MentionKind kind) {
    for (char *name; (name = mentions_next(&entry.mentions, kind)); free(name)) {
        if (path_leads_out(entry.path))
            look_for_include(search, parent_of(search, entry.path), name);
        LIST_EACH (folder, &search->searched)
            look_for_include(search, *folder, name);
    }
}

// What is in a folder above the root, but for what is hidden and the way back down.
static Arguments list_neighbors(Search *search, const char *folder) {
    Arguments names = {0}, paths = {0};
    folder_list(arena_adopt(search->arena, tree_origin_of_ancestor(search->tree, folder)),
                search->arena, &names);
    LIST_EACH (name, &names) {
        const char *path = resolve(search, folder, *name);
        if (**name != '.' && path_leads_out(path) && !is_above_root(path))
            LIST_ADD(&paths, path);
    }
    LIST_FREE(&names);
    return paths;
}

static bool is_part_of_name(char c) {
    return isalnum((unsigned char)c) || (c && strchr("_-.", c));
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !is_part_of_name(at[-1])) && !is_part_of_name(at[strlen(word)]))
            return true;
    return false;
}

static void read_build_files(const Search *search, Text *text) {
    LIST_EACH (entry, &search->tree->entries) {
        if (entry->kind != ENTRY_FILE || entry->stamp.size > TREE_SMALL_BYTES ||
            !file_gives_commands(entry->path))
            continue;
        char *file = tree_origin(search->tree, entry->path);
        file_read(file, text);
        text_add_char(text, '\n');
        free(file);
    }
}

// As with `for d in $(DIRS); do make -C ../$$d`, where only the list names the folders.
static void reach_named_neighbors(Search *search) {
    Text commands = {0};
    if (search->roamed.count)
        read_build_files(search, &commands);
    LIST_EACH (folder, &search->roamed) {
        Arguments paths = list_neighbors(search, *folder);
        LIST_EACH (path, &paths)
            if (file_is_code(*path) || file_is_recipe(*path) ||
                has_word(text_string(&commands), basename(*path)))
                reach(search, *path, MOST_PER_MENTION);
        LIST_FREE(&paths);
    }
    text_free(&commands);
}

static void reach_libraries(Search *search) {
    LIST_EACH (folder, &search->searched) {
        Arguments paths = list_neighbors(search, *folder);
        LIST_EACH (path, &paths)
            if (file_is_library(*path))
                reach(search, *path, MOST_PER_MENTION);
        LIST_FREE(&paths);
    }
}

// A pattern such as `../*.dat` or `../*/data` chooses among the neighbours.
static void reach_input(Search *search, const char *pattern) {
    const char *folder = pattern, *first = "*";
    for (; !is_above_root(folder); folder = parent_of(search, folder))
        first = basename(folder);
    reach(search, pattern, WALK_MOST_ENTRIES);
    Arguments paths = strpbrk(first, "*?") ? list_neighbors(search, folder) : (Arguments){0};
    LIST_EACH (path, &paths)
        if (wildcards_match(first, basename(*path)))
            reach(search, *path, WALK_MOST_ENTRIES);
    LIST_FREE(&paths);
}

static void reach_inputs(Search *search) {
    LIST_EACH (pattern, &search->walk->options->config->inputs) {
        const char *path = **pattern == '/' ? "." : resolve(search, ".", *pattern);
        if (path_leads_out(path))
            reach_input(search, path);
    }
}

static void follow_all_includes(Search *search) {
    for (size_t i = 0; i < search->tree->entries.count; i++) {
        Entry entry = search->tree->entries.items[i];
        if (entry.kind == ENTRY_FILE && (search->searched.count || path_leads_out(entry.path))) {
            follow_includes(search, entry, MENTION_INCLUDE);
            follow_includes(search, entry, MENTION_FORCED);
            follow_includes(search, entry, MENTION_INCLUDE_PATH);
        }
    }
}

void walk_outside(Walk *walk) {
    Tree *tree = walk->tree;
    Search search = {walk, tree, .arena = &tree->arena};
    reach_inputs(&search);
    for (size_t next = 0; next < tree->entries.count;) {
        for (; next < tree->entries.count; next++) {
            Entry entry = tree->entries.items[next];
            if (entry.kind == ENTRY_FILE) {
                follow_mentions(&search, entry, MENTION_UPWARD, &search.searched);
                follow_mentions(&search, entry, MENTION_ROAMING, &search.roamed);
            }
        }
        follow_all_includes(&search);
        reach_libraries(&search);
        reach_named_neighbors(&search);
    }
    LIST_FREE(&search.reached);
    LIST_FREE(&search.searched);
    LIST_FREE(&search.roamed);
}
