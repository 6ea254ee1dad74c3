// What an idle engine leaves with its faces before it exits: paths, and a hash of their sizes and
// times. A face looks at those now and then, and starts a new engine when any has changed. That
// takes no process and no inotify instance, of which a shared machine has few.
#pragma once

#include "watch/watcher.h"

// Its key on the board, which the client keeps from its face.
#define VIGIL_KEY "vigil"

json_t *vigil_make(const Watcher *watcher);
bool vigil_is_over(const json_t *vigil);
