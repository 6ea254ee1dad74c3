#include "watch/vigil.h"

#include "base/hash.h"
#include "base/path.h"
#include "project/root.h"
#include "tools/json.h"
#include "watch/pause.h"

#include <inttypes.h>

static json_t *hash_stamps(json_t *paths) {
    uint64_t hash = HASH_START;
    JSON_EACH (item, paths) {
        Text path = {0};
        struct stat status;
        json_get_bytes(item, "path", &path);
        Stamp stamp = stat(text_string(&path), &status) == 0 ? stamp_from(&status) : (Stamp){0};
        hash = hash_bytes(hash, &stamp, sizeof stamp);
        text_free(&path);
    }
    return json_sprintf("%016" PRIx64, hash);
}

// Takes over the path, which may be NULL.
static void add_path(json_t *paths, char *path) {
    if (path)
        json_array_append_new(paths, json_pack("{so}", "path", json_bytes(path, strlen(path))));
    free(path);
}

// Another face's engine may come and go between two looks, and leave a pause or a result.
static void add_own_files(json_t *paths, const char *root) {
    char *pause = pause_path(root);
    add_path(paths, pause ? path_join(pause, "../results") : NULL);
    add_path(paths, pause);
}

json_t *vigil_make(const Watcher *watcher) {
    json_t *paths = json_array();
    add_own_files(paths, watcher->root);
    add_path(paths, string_copy(watcher->root));
    add_path(paths, path_join(watcher->root, PROJECT_FILE));
    add_path(paths, path_join(watcher->root, PERSONAL_FILE));
    LIST_EACH (entry, &watcher->tree.entries)
        if (entry->kind == ENTRY_FOLDER ? !patterns_match(&watcher->config.ignore, entry->path)
                                        : watcher_heeds(watcher, entry))
            add_path(paths, tree_origin(&watcher->tree, entry->path));
    return json_pack("{so so}", "stamps", hash_stamps(paths), "paths", paths);
}

bool vigil_is_over(const json_t *vigil) {
    json_t *stamps = hash_stamps(json_object_get(vigil, "paths"));
    bool is_over = !json_equal(stamps, json_object_get(vigil, "stamps"));
    json_decref(stamps);
    return is_over;
}
