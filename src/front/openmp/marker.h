// Copies preprocessed text from start to end, while its user adds marks along the way. No token
// changes its line.
#pragma once

#include "front/openmp/directive.h"
#include "front/syntax.h"

// Puts a site among those that a tool finds, reached or not.
#define MARKER_LISTED "__attribute__((__used__, __section__(\"heddle_sites\"), __aligned__(8)))"

typedef struct Marks Marks;

typedef struct {
    Text *output;
    const char *copied;   // the text before this has been written
    const Token *token;   // the first that has not
    const char *function; // the name of the one being copied
    const Marks *marks;
} Marker;

void marker_copy_to(Marker *marker, const char *position);
// Marks added next follow the token on its line.
void marker_copy_through(Marker *marker, const Token *token);

// Marks added between a marker_open_ function and its marker_close_ stand on a line of their own,
// which is numbered as the pragma's unless `as` gives a token.
void marker_open_before(Marker *marker, const Pragma *pragma, const Token *as);
void marker_close_before(Marker *marker, const Pragma *pragma);
void marker_open_after(Marker *marker, const Pragma *pragma);
void marker_close_after(Marker *marker, const Pragma *pragma);

// Adds code before a statement's pragmas from `pragma` on, which may be none of them.
void marker_add_before(Marker *marker, const Token *first, const Pragma *pragma, const char *code);

// Declares `__heddle_site`. Just one site of a construct is `listed` among the program's.
void marker_add_site(Marker *marker, const Directive *directive, bool listed);
