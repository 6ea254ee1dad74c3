// Markers as the protocol's diagnostics.
#pragma once

#include "lsp/markers.h"

json_t *diagnostic_from_marker(Tracker *tracker, const Marker *marker);

// Sends the diagnostics of each file for which they differ from `published`, and updates that.
void diagnostics_publish(Editor *editor, const Workspace *workspace, json_t *published);
