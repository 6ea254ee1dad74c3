// Walks a project's folders, and notes what kind each file is.
#include "project/mirror/walk.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/strings.h"
#include "project/mirror/kinds.h"
#include "project/mirror/mentions.h"
#include "project/scratch.h"

#include <limits.h>
#include <unistd.h>

enum {
    MOST_DEPTH = 64,
    LARGEST_COPY = 256 << 20,
    ALL_LARGE_COPIES = 1 << 30,
};

// A file may be written twice within one tick of its file system's clock, with a scan between.
static const int64_t unsure_nanoseconds = 2000000000;

// They name the user's own files by their paths, and a build makes them anew.
static bool is_dependency_list(const char *path, const Text *contents) {
    return path_has_extension(path, ".d .Po .Plo") && strstr(text_string(contents), ".o");
}

// After `cmake .`, the makefile would run CMake again in the user's own folder.
static bool is_written_by_cmake(const Text *contents) {
    static const char heading[] = "# CMAKE generated file";
    return string_starts(text_string(contents), heading);
}

// Returns whether it belongs in the tree.
static bool read_small_file(Walk *walk, const char *file, Entry *entry) {
    Text contents = {0}, mentions = {0};
    bool belongs = file_read(file, &contents) && !is_written_by_cmake(&contents);
    if (bytes_start_as_product(contents.bytes, contents.length) ||
        is_dependency_list(entry->path, &contents))
        entry->kind = ENTRY_PRODUCT;
    entry->hash = hash_bytes(HASH_START, contents.bytes, contents.length);
    mentions_find(entry->path, &contents, &mentions);
    entry->mentions = arena_copy(&walk->tree->arena, text_string(&mentions), mentions.length);
    text_free(&contents);
    text_free(&mentions);
    return belongs;
}

static void judge_large_file(Walk *walk, const char *file, Entry *entry) {
    Stamp stamp = entry->stamp;
    entry->hash = hash_number(hash_number(HASH_START, stamp.size), stamp.modified);
    if (patterns_match(&walk->options->config->inputs, entry->path))
        entry->kind = ENTRY_INPUT;
    else if (stamp.size > LARGEST_COPY || (walk->large_bytes += stamp.size) > ALL_LARGE_COPIES)
        entry->kind = ENTRY_HUGE;
    else if (file_starts_as_product(file))
        entry->kind = ENTRY_PRODUCT;
}

static bool recall(Walk *walk, Entry *entry) {
    const Tree *earlier = walk->options->earlier;
    const Entry *known = tree_find(earlier, entry->path);
    if (!known || !stamps_equal(known->stamp, entry->stamp) ||
        known->stamp.changed > earlier->time - unsure_nanoseconds)
        return false;
    entry->kind = known->kind;
    entry->hash = known->hash;
    entry->mentions = arena_string(&walk->tree->arena, known->mentions);
    return true;
}

static void add_file(Walk *walk, const char *path, const char *file, const struct stat *status) {
    Entry entry = {path, file_is_compiled(path) ? ENTRY_PRODUCT : ENTRY_FILE,
                   status->st_mode & 0777, stamp_from(status), .mentions = ""};
    if (status->st_size > TREE_SMALL_BYTES)
        judge_large_file(walk, file, &entry);
    else if (!recall(walk, &entry) && !read_small_file(walk, file, &entry))
        return;
    LIST_ADD(&walk->tree->entries, entry);
}

void walk_announce(const Walk *walk, const char *folder) {
    if (walk->options->on_folder)
        walk->options->on_folder(walk->options->context, folder);
}

// Whether the patterns hold all that could ever be in a folder.
static bool covers_folder(Walk *walk, const Arguments *patterns, const char *path) {
    return patterns_match(patterns, arena_format(&walk->tree->arena, "%s/\1", path));
}

// CMake's files there hold the paths of the user's own tree, and would build in it.
static bool is_cmake_output(const Arguments *names) {
    return arguments_have(names, "CMakeCache.txt") && !arguments_have(names, "CMakeLists.txt");
}

void walk_add_folder_entry(Walk *walk, const char *path) {
    LIST_ADD(&walk->tree->entries, (Entry){path, ENTRY_FOLDER, .mentions = ""});
}

static void add_folder(Walk *walk, const char *path, const char *file) {
    const Config *config = walk->options->config;
    Arena *arena = &walk->tree->arena;
    bool is_root = strcmp(path, ".") == 0;
    if (is_root || !(covers_folder(walk, &config->ignore, path) ||
                     covers_folder(walk, &config->outputs, path)))
        walk_announce(walk, file);
    if (!is_root)
        walk_add_folder_entry(walk, path);
    Arguments names = {0};
    if (++walk->depth <= MOST_DEPTH && folder_list(file, arena, &names) &&
        (is_root || !is_cmake_output(&names)))
        LIST_EACH (name, &names)
            walk_visit(walk, is_root ? *name : arena_format(arena, "%s/%s", path, *name));
    walk->depth--;
    LIST_FREE(&names);
}

static void add_link(Walk *walk, const char *path, const char *target) {
    Tree *tree = walk->tree;
    Arena *arena = &tree->arena;
    const char *folder =
        arena_adopt(arena, path_parent(arena_format(arena, "%s/%s", tree->root, path)));
    const char *way = arena_adopt(arena, path_relative(folder, target));
    LIST_ADD(&tree->entries,
             (Entry){path, ENTRY_LINK, .hash = hash_string(HASH_START, way), .mentions = way});
}

// Where a link leads, even if nothing is there yet.
static const char *find_target(Walk *walk, const char *file) {
    Arena *arena = &walk->tree->arena;
    char written[PATH_MAX] = {0};
    char *real = realpath(file, NULL);
    if (real || readlink(file, written, sizeof written - 1) < 0)
        return arena_adopt(arena, real);
    return arena_adopt(arena, path_join(arena_adopt(arena, path_parent(file)), written));
}

static void add_plain(Walk *walk, const char *path, const char *file, const struct stat *status) {
    if (file_is_clutter(path, S_ISDIR(status->st_mode)))
        return;
    if (S_ISDIR(status->st_mode))
        add_folder(walk, path, file);
    else if (S_ISREG(status->st_mode) && !patterns_match(&walk->options->config->outputs, path))
        add_file(walk, path, file, status);
}

// One that leads out counts as what it leads to, so that nothing is written through it.
static void follow_link(Walk *walk, const char *path, const char *file) {
    const char *root = walk->tree->root, *target = find_target(walk, file);
    struct stat status;
    if (!target || file_is_clutter(path, false))
        return;
    if (path_is_within(target, root)) {
        if (!patterns_match(&walk->options->config->outputs, path) || stat(target, &status) != 0 ||
            S_ISDIR(status.st_mode))
            add_link(walk, path, target);
        return;
    }
    if (stat(target, &status) != 0 || path_is_within(root, target) ||
        arguments_have(&walk->followed, target))
        return;
    if (!S_ISDIR(status.st_mode))
        walk_announce(walk, arena_adopt(&walk->tree->arena, path_parent(target)));
    LIST_ADD(&walk->followed, target);
    add_plain(walk, path, target, &status);
    walk->followed.count--;
}

static bool is_withdrawn(const char *path) {
    const char *list = getenv(TREE_WITHDRAWN_VARIABLE);
    char *item = list ? string_format("//%s//", path) : NULL;
    bool found = item && strstr(list, item);
    free(item);
    return found;
}

void walk_visit(Walk *walk, const char *path) {
    char *file = tree_origin(walk->tree, path);
    struct stat status;
    if (walk->tree->entries.count < walk->room && !is_withdrawn(path) &&
        lstat(file, &status) == 0) {
        if (S_ISLNK(status.st_mode))
            follow_link(walk, path, file);
        else
            add_plain(walk, path, file, &status);
    }
    free(file);
}

static void drop_repeats(Tree *tree) {
    size_t kept = 0;
    LIST_EACH (entry, &tree->entries)
        if (!kept || strcmp(entry->path, tree->entries.items[kept - 1].path) != 0)
            tree->entries.items[kept++] = *entry;
    tree->entries.count = kept;
}

// An overlay may be of a file, and in a folder, that the project lacks.
static void add_overlays(Walk *walk, const Overlays *overlays) {
    Arena *arena = &walk->tree->arena;
    LIST_EACH (overlay, overlays) {
        walk_visit(walk, arena_format(arena, "%s", overlay->path));
        for (const char *slash = overlay->path; (slash = strchr(slash, '/')); slash++)
            walk_add_folder_entry(
                walk, arena_copy(arena, overlay->path, (size_t)(slash - overlay->path)));
    }
}

bool tree_scan(Tree *tree, const TreeScan *scan, Failure *failure) {
    tree->time = stamp_now();
    tree->root = arena_format(&tree->arena, "%s", scan->config->root);
    tree->outside =
        arena_format(&tree->arena, "%s/" PRIVATE_FOLDER "/" TREE_OUTSIDE_FOLDER, tree->root);
    if (access(tree->outside, F_OK) != 0)
        tree->outside = NULL;
    Walk walk = {tree, scan, .room = WALK_MOST_ENTRIES};
    tree->overlays = scan->config->overlays;
    add_folder(&walk, ".", tree->root);
    if (tree->overlays)
        add_overlays(&walk, tree->overlays);
    walk_outside(&walk);
    LIST_FREE(&walk.followed);
    bool fits = tree->entries.count < WALK_MOST_ENTRIES;
    tree_sort(tree);
    drop_repeats(tree);
    if (fits)
        return true;
    failure->place = (Place){.file = scan->config->path};
    failure_hint(failure, "list folders that the program does not read under 'outputs', or move "
                          "heddle.yaml down to the program's own folder");
    return failure_set(failure, FAILURE_CONFIG, "the project has over %d files and folders",
                       WALK_MOST_ENTRIES);
}
