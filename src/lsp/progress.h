// Tells the editor what each project's tools are doing: as `heddle/status`, for a status line, and
// as a progress report while any is busy.
#pragma once

#include "lsp/workspace.h"

// Sends only what has changed.
void progress_announce(Editor *editor, Workspace *workspace);
// The editor has granted one of our requests, which may be the one for a report.
void progress_accept(Workspace *workspace, json_int_t request);
