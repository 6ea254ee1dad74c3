// A Fortran file as lines and statements. This is no parser: it knows where procedures, `do` loops
// and OpenMP constructs begin and end, and nothing of declarations or expressions.
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "front/fortran/form.h"

typedef struct {
    const char *text; // without its line end
    const char *file; // by the preprocessor's line markers
    unsigned number;
    size_t start, end;   // of its code, less any label field, sentinel or continuation mark
    const char *comment; // after its mark; or NULL
    bool is_marker;
} FortranLine;

typedef struct Statement Statement;

struct Statement {
    const char *text; // with its lines joined, and no label, sentinel or comment
    const char *code; // the same in lower case, with no blanks, and with its literals emptied
    unsigned label;
    size_t first, last; // indices of lines
    bool is_directive;  // of OpenMP
    bool shares_line;   // through a semicolon

    const char *procedure;   // "" outside any
    const char *dummies;     // the code after the procedure's name in its heading
    const char *control;     // of a `do`: its code after the keyword and label. Otherwise NULL
    Statement *loop;         // the innermost `do` around it, or NULL
    Statement *end;          // of a `do` or a directive's construct; NULL if none was found
    unsigned words;          // of a directive: see front/fortran/directive.h
    const char *name;        // of a directive, as in "parallel do"
    const char *clauses;     // of a directive: the rest of its code
    const char *module_name; // of the module that it begins; `parent@name` for a submodule
};

typedef struct {
    Arena arena;
    FortranForm form;
    LIST(FortranLine) lines;
    LIST(Statement) statements;
    const Statement *program_end; // the `end` or `contains` of a main program; or NULL
} FortranFile;

// Takes any text. `path` is the file's name until a line marker gives another.
void fortran_scan(FortranFile *file, const char *path, const char *text, FortranForm form);
void fortran_free(FortranFile *file);

// Each gives NULL at the file's edge.
Statement *statement_after(const FortranFile *file, const Statement *statement);
Statement *statement_before(const FortranFile *file, const Statement *statement);
const FortranLine *statement_line(const FortranFile *file, const Statement *statement);

// The second half of fortran_scan.
void fortran_find_structure(FortranFile *file);
