#include "project/root.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/path.h"
#include "project/scratch.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

char *root_find(const char *folder) {
    for (char *at = realpath(folder, NULL), *parent; at; free(at), at = parent) {
        char *file = path_join(at, PROJECT_FILE);
        bool found = access(file, F_OK) == 0;
        free(file);
        if (found)
            return at;
        parent = strcmp(at, "/") == 0 ? NULL : path_parent(at);
    }
    return NULL;
}

char *root_require(Failure *failure) {
    char *root = root_find(".");
    if (!root) {
        failure_set(failure, FAILURE_CONFIG,
                    "there is no " PROJECT_FILE " in this folder or above");
        failure_hint(failure, "'heddle init' writes one");
    }
    return root;
}

// Returns its real path, or NULL.
static char *make_private_folder(const char *parent) {
    char *folder = path_join(parent, PRIVATE_FOLDER), *ignore = path_join(folder, ".gitignore");
    bool usable =
        folder_make(folder, 0777) && access(folder, W_OK) == 0 && scratch_can_hold_programs(folder);
    if (usable && access(ignore, F_OK) != 0)
        file_write(ignore, "*\n", 2);
    char *real = usable ? realpath(folder, NULL) : NULL;
    free(ignore);
    free(folder);
    return real;
}

char *root_private_folder(const char *root, Failure *failure) {
    char *folder = access(root, F_OK) == 0 ? make_private_folder(root) : NULL;
    char *cache = folder ? NULL : folder_for_cache();
    if (cache) {
        char *place =
            string_format("%s/projects/%016" PRIx64, cache, hash_string(HASH_START, root));
        folder = folder_make(place, 0700) ? make_private_folder(place) : NULL;
        free(place);
        free(cache);
    }
    if (folder)
        return folder;
    failure_set(failure, FAILURE_SYSTEM, "cannot make a folder to build in, under %s", root);
    failure_hint(failure, "set XDG_CACHE_HOME to a folder that you can write in");
    return NULL;
}

// Returns a folder there that is the user's alone, or NULL.
static char *make_meeting_folder(const char *parent) {
    char *folder = string_format("%s/heddle-%u", parent, getuid());
    struct stat status;
    mkdir(folder, 0700);
    if (lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == getuid() &&
        !(status.st_mode & 077))
        return folder;
    free(folder);
    return NULL;
}

// The environment comes last, since it differs between an editor and a terminal.
char *root_meeting_point(const char *key, const char *suffix, Failure *failure) {
    const char *parents[] = {"/tmp", getenv("XDG_RUNTIME_DIR"), getenv("TMPDIR")};
    char *folder = NULL;
    for (size_t i = 0; i < COUNT_OF(parents) && !folder; i++)
        folder = parents[i] && *parents[i] == '/' ? make_meeting_folder(parents[i]) : NULL;
    if (!folder) {
        failure_set(failure, FAILURE_SYSTEM,
                    "cannot make a folder of your own for a socket in /tmp");
        failure_hint(failure, "set XDG_RUNTIME_DIR to a folder that you can write in");
        return NULL;
    }
    char *path = string_format("%s/%016" PRIx64 "%s", folder, hash_string(HASH_START, key), suffix);
    free(folder);
    return path;
}
