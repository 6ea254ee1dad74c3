#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    OPEN_FOLDERS = 16
};

static bool make_one(const char *path, mode_t mode) {
    struct stat status;
    if (mkdir(path, mode) == 0)
        return true;
    int cause = errno;
    bool is_there = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    errno = cause;
    return is_there;
}

bool folder_make(const char *path, mode_t mode) {
    if (make_one(path, mode))
        return true;
    const char *slash = strrchr(path, '/');
    if (errno != ENOENT || !slash || slash == path)
        return false;
    char *parent = string_format("%.*s", (int)(slash - path), path);
    bool made = folder_make(parent, mode) && make_one(path, mode);
    free(parent);
    return made;
}

bool folder_list(const char *path, Arena *arena, Arguments *names) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            LIST_ADD(names, arena_string(arena, entry->d_name));
    closedir(folder);
    arguments_sort(names);
    return true;
}

static int open_up(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)walk;
    if ((type == FTW_D || type == FTW_DNR) && (status->st_mode & S_IRWXU) != S_IRWXU)
        chmod(path, S_IRWXU);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    if (remove(path) == 0 || errno == ENOENT)
        return;
    nftw(path, open_up, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT);
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static char *user_folder(const char *variable, const char *usual) {
    const char *chosen = getenv(variable), *home = getenv("HOME");
    if (chosen && *chosen == '/')
        return string_format("%s/heddle", chosen);
    return home && *home == '/' ? string_format("%s/%s/heddle", home, usual) : NULL;
}

char *folder_for_cache(void) {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

char *folder_for_settings(void) {
    return user_folder("XDG_CONFIG_HOME", ".config");
}
