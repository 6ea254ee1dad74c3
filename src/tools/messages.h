// Reads messages in the form that compilers print: `file:line:column: level: text`.
#pragma once

#include "tools/tool.h"

enum {
    MESSAGES_MOST = 2000 // findings that are read; the rest are counted
};

// Adds each as a finding, and a note to the one before it. A message that names no level has
// `usual`. Returns how many were left out.
size_t messages_read(const Text *log, Level usual, Locator locator, Result *result);
// Makes each message in a log name the user's file.
void messages_relocate(Text *log, Locator locator);
// Past the limit there is room for the first error alone, so that the exit status is right.
bool messages_have_room(const Result *result, Level level);
