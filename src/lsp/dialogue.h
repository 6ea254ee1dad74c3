// One editor's dialogue with the server: bytes go in, and replies collect in the editor's
// `output`. It does no reading or writing of its own, and keeps no time.
#pragma once

#include "lsp/frame.h"
#include "lsp/workspace.h"

typedef enum {
    STAGE_NEW,
    STAGE_SERVING,
    STAGE_SHUT_DOWN,
} Stage;

// All starts zeroed, but for what the workspace needs.
typedef struct {
    Editor editor;
    Workspace workspace;
    Frame frame;
    Stage stage;
    bool told_to_exit;
    pid_t editor_process; // as the editor gave it, or 0
    bool has_news;        // the diagnostics or the sites may have changed
    bool needs_survey;
    json_t *published, *sites_seen;
} Dialogue;

// Deals with at most one message, and returns the number of bytes that it took.
size_t dialogue_read(Dialogue *dialogue, const char *bytes, size_t length);
// Sends whatever the editor does not know yet.
void dialogue_update(Dialogue *dialogue);
// The loop must run on, to free the engines' clients.
void dialogue_free(Dialogue *dialogue);
