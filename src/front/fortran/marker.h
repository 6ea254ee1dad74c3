// Adds statements to a Fortran file, under line markers that keep every line where it was. A mark
// calls a runtime's C function from a `block` of its own, which has the declarations that it needs:
//
//     block; interface ... end interface; call heddle_omp_reach(heddle_record_0); end block
//
// Fortran cannot put a structure with pointers in a section. So a record, such as a site, is
// declared as a procedure, for its address, and is defined in assembly.
#pragma once

#include "base/text.h"
#include "front/fortran/scan.h"

typedef struct {
    Text before, after;      // statements, a line each
    const char *replacement; // of its text; or NULL
    bool is_for_next;        // what goes before it counts as on the line of the next statement
} Changes;

typedef struct {
    FortranFile *file;
    Changes *changes; // for each statement
    Text *assembly;   // that must be added to the host's
    unsigned records; // how many it has defined
} FortranMarker;

typedef struct {
    const char *function; // its name in C
    const char *record;   // the first argument; or NULL
    // The rest, as Fortran. Each is passed as a 64-bit integer. They end at the first NULL.
    const char *values[3];
    const char *condition; // or NULL
} MarkCall;

FortranMarker fortran_marker_new(FortranFile *file, Text *assembly);
// Frees the marker. Returns false, and writes nothing, if it has no marks.
bool fortran_marker_finish(FortranMarker *marker, Text *marked);

Changes *fortran_changes(const FortranMarker *marker, const Statement *statement);
void fortran_add_call(Text *statements, MarkCall call);

// Defines a record of three strings and two numbers, followed by zeros if it is longer, and returns
// its name. A site and a sensor both have that form.
const char *fortran_add_record(FortranMarker *marker, const char *section,
                               const char *const strings[3], unsigned line, unsigned kind,
                               unsigned padding);
const char *fortran_add_site(FortranMarker *marker, const Statement *directive, bool listed);
// Writes a string as the assembler's `.ascii`.
void fortran_add_bytes(Text *assembly, const char *string);

// The passes. Sensors are picked by the rules of runtime/trace/rules.h, and all are listed as in
// front/sensors.h.
void fortran_mark_for_races(FortranMarker *marker);
void fortran_mark_for_memory(FortranMarker *marker);
void fortran_mark_for_profile(FortranMarker *marker);
void fortran_add_sensors(FortranMarker *marker, const char *rules, Text *listing);
