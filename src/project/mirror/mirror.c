// Brings a mirror up to date, and keeps apart the user's files, the build's and the run's.
#include "project/mirror/mirror.h"

#include "base/folder.h"
#include "base/path.h"
#include "project/mirror/kinds.h"
#include "project/mirror/mentions.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_SPARES = 16,
    // A cancelled run has a second to end, and waiting for it beats building from nothing.
    LOCK_ATTEMPTS = 150,
    LOCK_PAUSE_MICROSECONDS = 10000,
};

// So old that make builds the file anew if it has a rule for it. make takes 0 to mean "missing".
static const int64_t long_ago = INT64_C(86400) * 1000000000;

const char *mirror_path(Mirror *mirror, const char *path) {
    return arena_adopt(&mirror->arena, path_join(mirror->root, path));
}

const char *mirror_objects(Mirror *mirror) {
    return arena_format(&mirror->arena, "%s/objects", mirror->home);
}

static const char *manifest_path(Mirror *mirror) {
    return arena_format(&mirror->arena, "%s/manifest", mirror->home);
}

// Returns 0 or an errno value. A file system without locks has to do without.
static int take_lock(Mirror *mirror, const char *home, int attempts) {
    const char *path = arena_format(&mirror->arena, "%s/lock", home);
    int lock = folder_make(home, 0777) ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
    if (lock < 0)
        return errno;
    while (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (--attempts <= 0) {
            close(lock);
            return EBUSY;
        }
        usleep(LOCK_PAUSE_MICROSECONDS);
    }
    mirror->home = home;
    mirror->lock = lock;
    return 0;
}

bool mirror_open(Mirror *mirror, const char *private_folder, const char *name, const char *root,
                 Failure *failure) {
    Arena *arena = &mirror->arena;
    const char *home = arena_format(arena, "%s/mirrors/%s", private_folder, name);
    int error = take_lock(mirror, home, LOCK_ATTEMPTS);
    for (int spare = 1; error == EBUSY && spare <= MOST_SPARES; spare++)
        error = take_lock(mirror, arena_format(arena, "%s.%d", home, spare), 1);
    if (error)
        return failure_set(failure, FAILURE_SYSTEM, "cannot use %s: %s", home, strerror(error));
    mirror->base = arena_format(arena, "%s/tree", mirror->home);
    mirror->root = arena_adopt(arena, path_join(mirror->base, root + 1));
    manifest_load(&mirror->manifest, manifest_path(mirror));
    return true;
}

void mirror_close(Mirror *mirror) {
    if (mirror->home)
        close(mirror->lock);
    manifest_free(&mirror->manifest);
    arena_free(&mirror->arena);
    *mirror = (Mirror){0};
}

static bool is_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// Calls `visit` with each path from the base, and goes into a folder if it returns true.
static void walk(Mirror *mirror, const char *path, bool (*visit)(Mirror *, const Entry *)) {
    Arena *arena = &mirror->arena;
    Arguments names = {0};
    folder_list(arena_format(arena, "%s%s", mirror->base, path), arena, &names);
    LIST_EACH (name, &names) {
        Entry entry = {arena_format(arena, "%s/%s", path, *name), .mentions = ""};
        entry.kind = is_folder(arena_format(arena, "%s%s", mirror->base, entry.path)) ? ENTRY_FOLDER
                                                                                      : ENTRY_FILE;
        if (visit(mirror, &entry) && entry.kind == ENTRY_FOLDER)
            walk(mirror, entry.path, visit);
    }
    LIST_FREE(&names);
}

static bool note_as_built(Mirror *mirror, const Entry *entry) {
    LIST_ADD(&mirror->manifest.built.entries, *entry);
    return true;
}

static bool remove_unless_built(Mirror *mirror, const Entry *entry) {
    const Entry *built = tree_find(&mirror->manifest.built, entry->path);
    if (built && built->kind == entry->kind)
        return true;
    folder_remove(arena_format(&mirror->arena, "%s%s", mirror->base, entry->path));
    return false;
}

static void remove_what_runs_wrote(Mirror *mirror) {
    if (mirror->manifest.built.entries.count)
        walk(mirror, "", remove_unless_built);
}

static bool has_changed(const Entry *before, const Entry *now) {
    return !before || !now || before->kind != now->kind || before->hash != now->hash;
}

static bool settings_have_changed(const Tree *before, const Tree *now) {
    Text lists = {0};
    LIST_EACH (entry, &before->entries)
        if (entry->kind == ENTRY_FILE && file_is_recipe(entry->path))
            text_add(&lists, entry->mentions);
    bool changed = false;
    const Tree *trees[] = {before, now};
    for (size_t i = 0; i < COUNT_OF(trees); i++)
        LIST_EACH (entry, &trees[i]->entries)
            changed = changed ||
                      (entry->kind == ENTRY_FILE &&
                       has_changed(entry, tree_find(trees[1 - i], entry->path)) &&
                       mentions_have(text_string(&lists), MENTION_SETTINGS, basename(entry->path)));
    text_free(&lists);
    return changed;
}

// make would keep the objects of a source that is gone, and those built under other flags.
static bool needs_fresh_start(const Tree *before, const Tree *now) {
    LIST_EACH (entry, &before->entries) {
        const Entry *twin = tree_find(now, entry->path);
        if (entry->kind == ENTRY_FILE &&
            (file_is_recipe(entry->path) ? has_changed(entry, twin)
                                         : !twin && file_is_code(entry->path)))
            return true;
    }
    return settings_have_changed(before, now);
}

// A product that the mirror's own build has replaced is no longer the user's.
static bool is_own_product(Mirror *mirror, const Entry *entry, const Entry *before) {
    Stamp stamp = stamp_of(mirror_path(mirror, entry->path));
    return entry->kind == ENTRY_PRODUCT && stamp.inode &&
           !(before && stamps_equal(before->copy, stamp));
}

static void remove_what_is_gone(Mirror *mirror, const Tree *before) {
    for (size_t i = before->entries.count; i-- > 0;) {
        const Entry *entry = &before->entries.items[i];
        const char *copy = mirror_path(mirror, entry->path);
        if (!tree_find(&mirror->manifest.tree, entry->path) && path_is_within(copy, mirror->base) &&
            !is_own_product(mirror, entry, entry))
            remove(copy);
    }
}

static bool is_intact(Mirror *mirror, const Entry *entry) {
    const char *copy = mirror_path(mirror, entry->path);
    Stamp stamp = stamp_of(copy);
    return entry->kind == ENTRY_FOLDER ? is_folder(copy)
                                       : stamp.inode && stamps_equal(entry->copy, stamp);
}

// The first copies keep the order of the user's times, which autotools rely on.
static int64_t first_time(const Mirror *mirror, const Entry *entry) {
    if (entry->kind == ENTRY_PRODUCT)
        return long_ago;
    bool is_plausible =
        entry->stamp.modified > long_ago && entry->stamp.modified < mirror->manifest.tree.time;
    return is_plausible ? entry->stamp.modified : 0;
}

static bool restore(Mirror *mirror, Entry *entry, Failure *failure) {
    return is_intact(mirror, entry) || entry->kind == ENTRY_HUGE ||
           is_own_product(mirror, entry, entry) ||
           mirror_copy_entry(
               mirror, entry,
               entry->copy.modified ? entry->copy.modified : first_time(mirror, entry), failure);
}

typedef struct {
    Arguments names;
    bool of_library;
} Changes;

// A changed file gets the present time, since a branch switch or `mv` may give it an older one.
static bool update_entry(Mirror *mirror, Entry *entry, const Tree *earlier, Changes *changes,
                         Failure *failure) {
    const Entry *before = tree_find(earlier, entry->path);
    if (is_own_product(mirror, entry, before))
        return true;
    if (!has_changed(before, entry) || entry->kind == ENTRY_FOLDER) {
        entry->copy = before ? before->copy : (Stamp){0};
        if (before && before->stamp.changed != entry->stamp.changed && entry->kind == ENTRY_FILE &&
            entry->mode & S_IXUSR)
            entry->copy.inode = 0; // it may just have been made executable
        return restore(mirror, entry, failure);
    }
    bool is_first = !earlier->entries.count;
    if (!is_first && entry->kind == ENTRY_FILE)
        LIST_ADD(&changes->names, basename(entry->path));
    changes->of_library |= before && file_is_compiled(entry->path);
    return mirror_copy_entry(
        mirror, entry, is_first || entry->kind == ENTRY_PRODUCT ? first_time(mirror, entry) : 0,
        failure);
}

static bool update_entries(Mirror *mirror, const Tree *before, Failure *failure) {
    if (!folder_make(mirror->root, 0777))
        return failure_set(failure, FAILURE_SYSTEM, "cannot make %s: %s", mirror->root,
                           strerror(errno));
    remove_what_is_gone(mirror, before);
    Changes changes = {0};
    bool fine = true;
    LIST_EACH (entry, &mirror->manifest.tree.entries)
        fine = fine && update_entry(mirror, entry, before, &changes, failure);
    mirror_touch_dependents(mirror, &changes.names, changes.of_library);
    LIST_FREE(&changes.names);
    return fine;
}

static void start_afresh(Mirror *mirror) {
    unlink(manifest_path(mirror));
    folder_remove(mirror->base);
    folder_remove(mirror_objects(mirror));
    manifest_free(&mirror->manifest);
}

bool mirror_update(Mirror *mirror, const Config *config, uint64_t key, Failure *failure) {
    Manifest *manifest = &mirror->manifest;
    Tree now = {0};
    if (!tree_scan(&now, &(TreeScan){config, .earlier = &manifest->tree}, failure)) {
        tree_free(&now);
        return false;
    }
    if (manifest->key != key || needs_fresh_start(&manifest->tree, &now) ||
        mirror_headers_have_changed(mirror))
        start_afresh(mirror);
    remove_what_runs_wrote(mirror);
    Manifest before = *manifest;
    *manifest = (Manifest){key, .tree = now, .built.time = before.built.time};
    bool fine = update_entries(mirror, &before.tree, failure) &&
                manifest_save(manifest, manifest_path(mirror), failure);
    manifest_free(&before);
    return fine;
}

// Files take their times from this clock, which lags the exact one.
static int64_t file_clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

// A program that does not depend on its libraries need only be linked again, which an old date
// brings about. Anything else may have gone into other files, and so may a program that resists.
static bool have_linked_again(const Arguments *leftovers) {
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = long_ago / 1000000000}};
    LIST_EACH (file, leftovers)
        if (file_is_compiled(*file) || stamp_of(*file).modified == long_ago ||
            utimensat(AT_FDCWD, *file, times, 0) != 0)
            return false;
    return true;
}

static bool has_leftovers(Mirror *mirror) {
    Arguments leftovers = {0};
    if (mirror->manifest.built.time)
        mirror_find_leftovers(mirror, mirror->manifest.built.time, &leftovers);
    bool found = leftovers.count > 0;
    if (found && !have_linked_again(&leftovers))
        start_afresh(mirror);
    LIST_FREE(&leftovers);
    return found;
}

bool mirror_accept_build(Mirror *mirror, Failure *failure) {
    Manifest *manifest = &mirror->manifest;
    LIST_EACH (entry, &manifest->tree.entries)
        if (entry->kind == ENTRY_FILE)
            entry->copy = stamp_of(mirror_path(mirror, entry->path));
    walk(mirror, "", note_as_built);
    tree_sort(&manifest->built);
    if (has_leftovers(mirror))
        return false;
    manifest->built.time = file_clock_now();
    manifest_save(manifest, manifest_path(mirror), failure);
    return true;
}

bool mirror_reset(Mirror *mirror, Failure *failure) {
    remove_what_runs_wrote(mirror);
    LIST_EACH (entry, &mirror->manifest.tree.entries)
        if (!restore(mirror, entry, failure))
            return false;
    return true;
}
