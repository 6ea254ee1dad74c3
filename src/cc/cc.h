// `heddle cc` and `heddle c++`: a drop-in compiler over the user's gcc or clang.
#pragma once

// In a project's build: the user's folder, in which nothing may be written, and Heddle's own.
#define CC_PROJECT_VARIABLE "HEDDLE_PROJECT"
#define CC_MIRRORS_VARIABLE "HEDDLE_PROJECT_MIRRORS"
// A folder that gets a file for each source that includes headers from outside those two. Each line
// is a header's time of last change, as seconds.nanoseconds, and then a space and its path.
#define CC_HEADERS_VARIABLE "HEDDLE_PROJECT_HEADERS"
// Flags that follow those of the command line, quoted as in a response file.
#define CC_FLAGS_VARIABLE "HEDDLE_FLAGS"
// A private folder for Fortran's modules, as an absolute path. It takes the place of any -J.
#define CC_MODULES_VARIABLE "HEDDLE_MODULES"
// The folder of cc/notes.h.
#define NOTES_VARIABLE "HEDDLE_NOTES"

typedef enum {
    COMPILER_C,       // over HEDDLE_CC
    COMPILER_CXX,     // over HEDDLE_CXX
    COMPILER_FORTRAN, // over HEDDLE_FC
} Compiler;

// `arguments` are those after `cc` or `c++`. Returns the exit status, as a compiler would.
int cc_main(Compiler compiler, int count, char **arguments);
