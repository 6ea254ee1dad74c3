// The walk over functions, statements and sections that every tool's marks share.
#pragma once

#include "front/openmp/marker.h"

// What differs between tools, and between languages.
struct Marks {
    // Marks a statement, whose pragmas before `pragma` have been dealt with.
    void (*mark_from)(Marker *marker, Node *node, const Pragma *pragma);
    // `pragma` is the section's own, or that of `sections` for a first one that has none.
    void (*open_section)(Marker *marker, const Directive *sections, const Pragma *pragma);
    void (*close_section)(Marker *marker);
    bool keeps_calls; // that ask which thread or team this is

    // Set by the walk, for C++ only: what is to follow the whole text.
    Text *cxx_ending;
};

// Copies the whole text, with its marks.
void walk_text(const Marks *marks, const char *text, size_t length, bool is_cxx, Text *marked);
void walk_node(Marker *marker, Node *node);
void walk_children(Marker *marker, Node *node);
void walk_sections(Marker *marker, const Directive *directive, Node *block);
