// The fixes that are mechanical. Each adds an edit to a case, unless the text there leaves any
// doubt that it would be right.
#pragma once

#include "tools/race/fix.h"

// A clause for the race's own directive, such as "private(t)".
void edit_add_clause(const Case *found, const char *clause);
// A line of its own, such as "cilk_sync;", where a statement starts in a block.
void edit_add_statement(const Case *found, const char *statement, Place before);
// A directive for a statement that has its line to itself.
void edit_add_directive(const Case *found, const char *directive, Place before);
void edit_make_atomic(const Case *found);
