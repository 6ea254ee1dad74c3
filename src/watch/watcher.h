// Follows a project's files and its heddle.yaml. An event from the kernel is only a reason to scan
// the tree again, and the scan says what has changed. So a rename, a new folder, a branch switch
// and an overflow of events are all one case.
#pragma once

#include "project/mirror/tree.h"

#include <uv.h>

typedef struct {
    // Set by the caller.
    const char *root; // which becomes the current folder
    void *context;
    void (*on_change)(void *context);
    json_t *quiet; // files that do not count, as the keys of an object; or NULL. The caller owns it

    Config config;
    Failure problem;   // with the config or the tree
    uint64_t digest;   // of the contents of the files that count
    uint64_t stamps;   // changes at a save, even of the same contents
    uint64_t settings; // of heddle.yaml and the personal file alone
    Tree tree;
    bool is_polling;
    const char *changed_data; // a file that the last scan found changed, if no source was; or NULL

    // Private.
    int inotify;
    LIST(int) watches;
    uv_poll_t events;
    uv_timer_t timer;
    uint64_t scan_ms;
    bool has_news;
} Watcher;

// Scans at once, and does not call on_change for that.
void watcher_start(Watcher *watcher, uv_loop_t *loop);
// Scans now, and calls on_change if there is one.
void watcher_look(Watcher *watcher);
// Whether a change to an entry of its tree counts.
bool watcher_heeds(const Watcher *watcher, const Entry *entry);
void watcher_close(Watcher *watcher);

// The files that our standard output and standard error go to, for `quiet`: if what a face prints
// counted as a change, it would never end.
json_t *watcher_own_output_files(void);
