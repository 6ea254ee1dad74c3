#include "project/space.h"

#include "base/folder.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    BLOCK_BYTES = 512,
    ABANDONED_SECONDS = 24 * 60 * 60,
};

static bool is_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static uint64_t measure(const char *path, bool is_top) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return 0;
    uint64_t bytes = (uint64_t)status.st_blocks * BLOCK_BYTES;
    Arena arena = {0};
    Arguments names = {0};
    if (S_ISDIR(status.st_mode))
        folder_list(path, &arena, &names);
    LIST_EACH (name, &names)
        if (!is_top || (strcmp(*name, "lab") != 0 && strcmp(*name, "replaced") != 0))
            bytes += measure(arena_format(&arena, "%s/%s", path, *name), false);
    LIST_FREE(&names);
    arena_free(&arena);
    return bytes;
}

uint64_t space_used(const char *folder) {
    return measure(folder, true);
}

// A link is not followed, since what it leads to is not Heddle's.
static Arguments list_paths(const char *folder, Arena *arena) {
    Arguments paths = {0};
    if (is_folder(folder))
        folder_list(folder, arena, &paths);
    LIST_EACH (path, &paths)
        *path = arena_format(arena, "%s/%s", folder, *path);
    return paths;
}

// The lock's file stays, or a run that is waiting for it would hold a lock that nobody else sees.
// Returns false if the mirror is in use.
static bool empty_mirror(const char *home, Arena *arena) {
    int lock = open(arena_format(arena, "%s/lock", home), O_RDWR | O_CLOEXEC);
    if (lock < 0)
        return true;
    bool is_free = flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
    Arguments paths = is_free ? list_paths(home, arena) : (Arguments){0};
    LIST_EACH (path, &paths)
        if (strcmp(basename(*path), "lock") != 0)
            folder_remove(*path);
    LIST_FREE(&paths);
    close(lock);
    return is_free;
}

bool space_trim(const char *folder, uint64_t most) {
    Arena arena = {0};
    Arguments homes = list_paths(arena_format(&arena, "%s/mirrors", folder), &arena);
    bool fits = space_used(folder) <= most;
    LIST_EACH (home, &homes)
        if (!fits && empty_mirror(*home, &arena))
            fits = space_used(folder) <= most;
    LIST_FREE(&homes);
    arena_free(&arena);
    return fits;
}

// A run's own folder outlives it only if its janitor died too, as with the whole machine.
static void remove_abandoned_runs(const char *folder, Arena *arena) {
    Arguments paths = list_paths(folder, arena);
    LIST_EACH (path, &paths) {
        struct stat status;
        if (wildcards_match("run-??????", basename(*path)) && lstat(*path, &status) == 0 &&
            time(NULL) - status.st_mtime > ABANDONED_SECONDS)
            folder_remove(*path);
    }
    LIST_FREE(&paths);
}

unsigned space_clean(const char *folder) {
    Arena arena = {0};
    Arguments homes = list_paths(arena_format(&arena, "%s/mirrors", folder), &arena);
    unsigned in_use = 0;
    bool is_tracing = false;
    LIST_EACH (home, &homes) {
        bool is_used = !empty_mirror(*home, &arena);
        in_use += is_used;
        is_tracing |= is_used && wildcards_match("trace*", basename(*home));
    }
    if (!is_tracing)
        folder_remove(arena_format(&arena, "%s/traces", folder));
    if (!in_use)
        remove_abandoned_runs(folder, &arena);
    LIST_FREE(&homes);
    arena_free(&arena);
    return in_use;
}
