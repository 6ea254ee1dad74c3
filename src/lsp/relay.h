// Passes each project's board on to an editor that draws results itself, as `heddle/board`.
#pragma once

#include "lsp/workspace.h"

// Sends the keys that have changed since the last call.
void relay_boards(Editor *editor, Workspace *workspace);
