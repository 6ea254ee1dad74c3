// The lines of the user's source files, each file read once.
#pragma once

#include "tools/result.h"

typedef struct {
    const char *text;    // as it is written
    const char *code;    // with comments, and the insides of literals, turned to spaces
    const char *comment; // the text of the line's comments, without their marks

    // In Fortran, where an OpenMP directive starts: its words, and the last line of its construct.
    const char *directive;
    unsigned last_line;
} SourceLine;

typedef struct {
    const char *path;
    LIST(SourceLine) lines;
} SourceFile;

// All but the arena starts zeroed.
typedef struct {
    Arena *arena;
    LIST(SourceFile) files;
} Sources;

// A line that cannot be read is empty.
SourceLine sources_line(Sources *sources, Place place);
unsigned sources_count_lines(Sources *sources, const char *path);
// An untitled edit that puts a line above another, indented like it. It has no text if that cannot
// be done, as within a macro.
Edit sources_line_above(Sources *sources, Place place, const char *line);
void sources_free(Sources *sources);
