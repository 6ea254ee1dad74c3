// The language server, on standard input and output. docs/editors.md says what it offers.
#pragma once

#include <stdbool.h>

// Returns when the editor says to, or has gone: 0 if it asked for a shutdown first, and else 1.
int server_run(bool local);
