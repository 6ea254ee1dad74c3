// `heddle watch` for a file or a pipe: each change is added as lines of text, or as a line of JSON.
#pragma once

#include "cli/watch_view.h"

// All but the first two starts zeroed.
typedef struct {
    View view;
    bool json;
    bool is_paused; // as last printed
    Text trouble;   // that was last printed
    Text findings;  // likewise, since one build error comes from every tool
} WatchLog;

void watch_log_changes(WatchLog *log, const json_t *changes);
void watch_log_free(WatchLog *log);
