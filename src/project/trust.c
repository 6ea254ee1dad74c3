// Each trusted folder is a link of its own, so that no path needs quoting, and two grants at once
// cannot lose one.
#include "project/trust.h"

#include "base/folder.h"
#include "base/hash.h"
#include "base/path.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

// NULL if the user has no home.
static char *list_folder(void) {
    char *settings = folder_for_settings();
    char *list = settings ? path_join(settings, "trusted") : NULL;
    free(settings);
    return list;
}

static char *entry_for(const char *list, const char *folder) {
    return string_format("%s/%016" PRIx64, list, hash_string(HASH_START, folder));
}

static Arguments read_list(Arena *arena) {
    Arguments names = {0}, folders = {0};
    const char *list = arena_adopt(arena, list_folder());
    if (list)
        folder_list(list, arena, &names);
    LIST_EACH (name, &names) {
        char target[PATH_MAX];
        ssize_t length = readlink(arena_format(arena, "%s/%s", list, *name), target, sizeof target);
        if (length > 0)
            LIST_ADD(&folders, arena_copy(arena, target, (size_t)length));
    }
    LIST_FREE(&names);
    return folders;
}

bool trust_covers(const char *folder) {
    Arena arena = {0};
    Arguments trusted = read_list(&arena);
    bool covers = false;
    LIST_EACH (each, &trusted)
        covers |= path_is_within(folder, *each);
    LIST_FREE(&trusted);
    arena_free(&arena);
    return covers;
}

void trust_list(Text *folders) {
    Arena arena = {0};
    Arguments trusted = read_list(&arena);
    LIST_EACH (each, &trusted)
        text_print(folders, "%s\n", *each);
    LIST_FREE(&trusted);
    arena_free(&arena);
}

static bool set_trust(const char *folder, bool trusted, Failure *failure) {
    char *list = list_folder();
    if (!list)
        return failure_set(failure, FAILURE_SYSTEM,
                           "cannot keep a list of trusted folders: set HOME or XDG_CONFIG_HOME");
    char *entry = entry_for(list, folder);
    bool done = trusted
                    ? folder_make(list, 0700) && (symlink(folder, entry) == 0 || errno == EEXIST)
                    : unlink(entry) == 0 || errno == ENOENT;
    if (!done)
        failure_set(failure, FAILURE_SYSTEM, "cannot write in %s: %s", list, strerror(errno));
    free(entry);
    free(list);
    return done;
}

bool trust_grant(const char *folder, Failure *failure) {
    return set_trust(folder, true, failure);
}

bool trust_revoke(const char *folder, Failure *failure) {
    return set_trust(folder, false, failure);
}
