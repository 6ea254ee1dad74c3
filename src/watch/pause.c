#include "watch/pause.h"

#include "base/file.h"
#include "base/path.h"
#include "project/root.h"

#include <errno.h>
#include <unistd.h>

char *pause_path(const char *root) {
    Failure failure = {0};
    char *folder = root_private_folder(root, &failure);
    char *path = folder ? path_join(folder, "paused") : NULL;
    failure_free(&failure);
    free(folder);
    return path;
}

bool pause_is_set(const char *root) {
    char *path = pause_path(root);
    bool is_set = path && access(path, F_OK) == 0;
    free(path);
    return is_set;
}

bool pause_set(const char *root, bool is_paused) {
    char *path = pause_path(root);
    bool is_done = path && (is_paused ? file_write(path, "", 0) : !unlink(path) || errno == ENOENT);
    free(path);
    return is_done;
}
