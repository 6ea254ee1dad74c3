#include "watch/watcher.h"

#include "base/hash.h"
#include "base/path.h"
#include "project/mirror/kinds.h"
#include "project/root.h"

#include <errno.h>
#include <linux/magic.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    GATHER_MS = 15, // for the rest of a save's events
    POLL_MS = 1000,
    // Scans take at most these fractions of the time.
    EVENT_SHARE = 3,
    POLL_SHARE = 20,
};

static const uint32_t interests = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB |
                                  IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK;

// These report no change that another machine makes.
static bool is_shared_file_system(const char *path) {
    static const uint32_t kinds[] = {
        NFS_SUPER_MAGIC,
        AFS_SUPER_MAGIC,
        AFS_FS_MAGIC,
        V9FS_MAGIC,
        0xFF534D42 /* CIFS */,
        0xFE534D42 /* SMB2 */,
        0x65735546 /* FUSE */,
        0x0BD00BD0 /* Lustre */,
        0x47504653 /* GPFS */,
        0x00C36400 /* Ceph */,
        0x786F4256 /* VirtualBox */,
    };
    struct statfs status = {0};
    statfs(path, &status);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if ((uint32_t)status.f_type == kinds[i])
            return true;
    return false;
}

static void watch_folder(void *context, const char *path) {
    Watcher *watcher = context;
    int watch = inotify_add_watch(watcher->inotify, path, interests);
    if (watch >= 0)
        LIST_ADD(&watcher->watches, watch);
    else if (errno != ENOENT && errno != EACCES && errno != ENOTDIR)
        watcher->is_polling = true;
}

static int compare_watches(const void *left, const void *right) {
    return COMPARE(*(const int *)left, *(const int *)right);
}

// A folder that was moved out of the project, or is now ignored, keeps its watch until this.
static void drop_other_watches(Watcher *watcher, const int *old, size_t count) {
    if (!watcher->watches.count)
        return;
    LIST_SORT(&watcher->watches, compare_watches);
    for (size_t i = 0; i < count; i++)
        if (!bsearch(&old[i], watcher->watches.items, watcher->watches.count, sizeof(int),
                     compare_watches))
            inotify_rm_watch(watcher->inotify, old[i]);
}

// With no heddle.yaml here, one in a folder above must not take its place.
static bool load_config(Watcher *watcher) {
    config_free(&watcher->config);
    failure_free(&watcher->problem);
    bool is_there = chdir(watcher->root) == 0 && access(PROJECT_FILE, F_OK) == 0;
    bool is_read = is_there && config_load(&watcher->config, &watcher->problem);
    if (is_there && watcher->config.root && strcmp(watcher->config.root, watcher->root) == 0)
        return is_read;
    watcher->problem.place = (Place){0};
    failure_hint(&watcher->problem, "'heddle init' writes one");
    return failure_set(&watcher->problem, FAILURE_CONFIG, "%s has no " PROJECT_FILE, watcher->root);
}

bool watcher_heeds(const Watcher *watcher, const Entry *entry) {
    if (!entry_matters(&watcher->config, entry))
        return false;
    char *path = json_object_size(watcher->quiet) ? path_join(watcher->root, entry->path) : NULL;
    bool is_quiet = path && json_object_get(watcher->quiet, path);
    free(path);
    return !is_quiet;
}

static void take_digests(Watcher *watcher) {
    watcher->digest = watcher->stamps = watcher->settings =
        hash_string(HASH_START, watcher->problem.message);
    LIST_EACH (entry, &watcher->tree.entries) {
        if (file_is_settings(entry->path))
            watcher->settings = hash_number(watcher->settings, entry->hash);
        if (watcher_heeds(watcher, entry)) {
            watcher->digest = hash_number(hash_string(watcher->digest, entry->path), entry->hash);
            watcher->stamps = hash_bytes(watcher->stamps, &entry->stamp, sizeof entry->stamp);
        }
    }
    watcher->stamps =
        hash_number(hash_number(watcher->stamps, watcher->digest), watcher->problem.place.line);
}

static const char *find_changed_data(const Watcher *watcher, const Tree *earlier) {
    const char *found = NULL;
    LIST_EACH (entry, &watcher->tree.entries) {
        const Entry *before = tree_find(earlier, entry->path);
        if ((before && stamps_equal(before->stamp, entry->stamp)) || !watcher_heeds(watcher, entry))
            continue;
        if (file_is_code(entry->path) || file_gives_commands(entry->path))
            return NULL;
        found = entry->path;
    }
    return found;
}

static void on_timer(uv_timer_t *timer) {
    watcher_look(timer->data);
}

static void scan(Watcher *watcher) {
    uint64_t start = uv_hrtime();
    Tree earlier = watcher->tree;
    __typeof__(watcher->watches) old = watcher->watches;
    memset(&watcher->watches, 0, sizeof watcher->watches);
    watcher->tree = (Tree){0};
    watcher->is_polling = is_shared_file_system(watcher->root);
    watch_folder(watcher, watcher->root);
    if (load_config(watcher))
        tree_scan(&watcher->tree, &(TreeScan){&watcher->config, &earlier, watch_folder, watcher},
                  &watcher->problem);
    drop_other_watches(watcher, old.items, old.count);
    take_digests(watcher);
    watcher->changed_data = find_changed_data(watcher, &earlier);
    tree_free(&earlier);
    LIST_FREE(&old);
    watcher->scan_ms = (uv_hrtime() - start) / 1000000;
    watcher->has_news = false;
    uv_timer_stop(&watcher->timer);
    uv_update_time(watcher->timer.loop);
    if (watcher->is_polling || watcher->problem.kind)
        uv_timer_start(&watcher->timer, on_timer, POLL_MS + POLL_SHARE * watcher->scan_ms, 0);
}

void watcher_look(Watcher *watcher) {
    uint64_t before = watcher->stamps;
    scan(watcher);
    if (watcher->stamps != before)
        watcher->on_change(watcher->context);
}

static void on_events(uv_poll_t *poll, int status, int ready) {
    (void)status, (void)ready;
    Watcher *watcher = poll->data;
    alignas(struct inotify_event) char block[65536];
    ssize_t length = read(watcher->inotify, block, sizeof block);
    for (ssize_t at = 0; at < length && !watcher->has_news;) {
        const struct inotify_event *event = (const struct inotify_event *)(block + at);
        at += (ssize_t)(sizeof *event + event->len);
        watcher->has_news = !event->len || !file_is_clutter(event->name, event->mask & IN_ISDIR);
        if (watcher->has_news)
            uv_timer_start(&watcher->timer, on_timer,
                           GATHER_MS + (EVENT_SHARE - 1) * watcher->scan_ms, 0);
    }
}

void watcher_start(Watcher *watcher, uv_loop_t *loop) {
    uv_timer_init(loop, &watcher->timer);
    watcher->timer.data = watcher;
    watcher->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watcher->inotify >= 0) {
        uv_poll_init(loop, &watcher->events, watcher->inotify);
        watcher->events.data = watcher;
        uv_poll_start(&watcher->events, UV_READABLE, on_events);
    }
    scan(watcher);
}

void watcher_close(Watcher *watcher) {
    uv_close((uv_handle_t *)&watcher->timer, NULL);
    if (watcher->inotify >= 0) {
        uv_close((uv_handle_t *)&watcher->events, NULL);
        close(watcher->inotify);
    }
    LIST_FREE(&watcher->watches);
    tree_free(&watcher->tree);
    failure_free(&watcher->problem);
    config_free(&watcher->config);
}

json_t *watcher_own_output_files(void) {
    static const char *const links[] = {"/proc/self/fd/1", "/proc/self/fd/2"};
    json_t *files = json_object();
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        char *path = realpath(links[i], NULL);
        struct stat status;
        if (path && stat(path, &status) == 0 && S_ISREG(status.st_mode) && !file_is_code(path))
            json_object_set_new(files, path, json_true());
        free(path);
    }
    return files;
}
