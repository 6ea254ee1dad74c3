// The incremental build of a project's `sources`. It is this same executable, started in a mirror
// as
//
//     heddle __compile OBJECTS PROGRAM SOURCES-AND-FLAGS...
//
// A source is compiled if it is newer than its object. That is enough, since the mirror makes a
// source newer when anything that it includes changes.
#pragma once

#define COMPILE_COMMAND "__compile"

// `arguments` are those after __compile.
int compile_main(int count, char **arguments);
