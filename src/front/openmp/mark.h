// Marks the OpenMP constructs of a file for an analysis tool, with the calls of heddle/openmp.h.
// The directives stay as they are, for the host to compile.
#pragma once

#include "base/text.h"

#include <stdbool.h>

// `text` is the host's -E output with heddle/abi.h included first, and ends in a NUL at `length`.
// A function that does not parse is left without marks. The runtime is left to deal out static
// loops.
void openmp_mark(const char *text, size_t length, Text *marked);
// The same, with the profiler's marks.
void openmp_mark_for_profile(const char *text, size_t length, Text *marked);
// Both again, for C++.
void openmp_mark_cxx(const char *text, size_t length, Text *marked);
void openmp_mark_cxx_for_profile(const char *text, size_t length, Text *marked);
// For a text that is compiled without OpenMP: adds a site for its first parallel directive, so that
// a tool can say that it was passed over. Returns false if it has none.
bool openmp_mark_ignored(Text *text);
// A quick test: if it is false, the text needs no marks.
bool openmp_is_mentioned(const char *text);
