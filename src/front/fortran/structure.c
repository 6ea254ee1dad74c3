// Finds each statement's procedure, and the ends of loops and of OpenMP constructs.
#include "front/fortran/code.h"
#include "front/fortran/directive.h"

#include <string.h>

static const char digits[] = "0123456789";

typedef struct {
    FortranFile *file;
    const char *procedure, *dummies;
    unsigned depth, interfaces; // how many units and interface blocks are open
    bool in_program;            // and before its end or its own procedures
    // Only here can a heading stand, which tells `real function f(n)` from an array `functionf`.
    bool expects_heading;
} Units;

static const char *after_any(const char *code, const char *const *words) {
    for (; *words; words++)
        if (code_after(code, *words))
            return code_after(code, *words);
    return NULL;
}

// Returns the code from the procedure's name on, or NULL.
static const char *read_heading(const char *code) {
    static const char *const kinds[] = {"subroutine", "function", "program", "procedure", NULL};
    static const char *const prefixes[] = {"pure",
                                           "impure",
                                           "elemental",
                                           "recursive",
                                           "non_recursive",
                                           "module",
                                           "integer",
                                           "real",
                                           "complex",
                                           "logical",
                                           "doubleprecision",
                                           "doublecomplex",
                                           "type",
                                           "class",
                                           "character",
                                           "*",
                                           NULL};
    while (code && !after_any(code, kinds)) {
        code = after_any(code, prefixes);
        code = code ? code_skip_brackets(code + strspn(code, digits)) : NULL;
    }
    return code ? after_any(code, kinds) : NULL;
}

// module NAME, or submodule (ANCESTOR[:PARENT]) NAME
static const char *read_module(const char *code, Arena *arena) {
    const char *ancestor = code_after(code, "submodule(");
    if (ancestor)
        return arena_format(arena, "%.*s@%s", (int)code_name_length(ancestor), ancestor,
                            code_skip_brackets(ancestor - 1));
    const char *name = code_after(code, "module");
    return name && *name && !name[code_name_length(name)] ? name : NULL;
}

static bool ends_unit(const char *code) {
    static const char *const kinds[] = {"subroutine", "function",  "program",   "procedure",
                                        "module",     "submodule", "blockdata", NULL};
    const char *rest = code_after(code, "end");
    return rest && (!*rest || after_any(rest, kinds));
}

static void end_program(Units *units, const Statement *statement) {
    const Statement *above = statement_before(units->file, statement);
    if (units->in_program)
        units->file->program_end =
            above && strcmp(above->code, "contains") == 0 ? above : statement;
    units->in_program = false;
}

// A main program needs no heading, and what follows `contains` in a type begins nothing.
static void begin_unit(Units *units, Statement *statement) {
    Arena *arena = &units->file->arena;
    const char *code = statement->code;
    const char *module = units->depth ? NULL : read_module(code, arena);
    const char *name = module || code_assignment(code) ? NULL : read_heading(code);
    if (units->depth && (!name || code_after(code, "procedure")))
        return;
    end_program(units, statement);
    units->in_program =
        name ? code_after(code, "program") != NULL : !module && !code_after(code, "blockdata");
    units->depth++;
    size_t length = name ? code_name_length(name) : 0;
    statement->module_name = module;
    units->procedure = name ? arena_copy(arena, name, length) : units->in_program ? "main" : "";
    units->dummies = name ? name + length : "";
}

static void follow_units(Units *units, Statement *statement) {
    static const char *const interfaces[] = {"interface", "abstractinterface", NULL};
    const char *code = code_assignment(statement->code) ? "=" : statement->code;
    if (code_after(code, "include"))
        return;
    if (units->expects_heading && !ends_unit(code))
        begin_unit(units, statement);
    units->expects_heading = false;
    if (after_any(code, interfaces) && !*code_find(code, ":")) {
        units->interfaces++;
    } else if (units->interfaces) {
        units->interfaces -= code_after(code, "endinterface") != NULL;
    } else if (ends_unit(code)) {
        end_program(units, statement);
        units->expects_heading = true;
        units->depth -= units->depth > 0;
    } else {
        units->expects_heading = strcmp(code, "contains") == 0;
    }
}

// [NAME:] do [LABEL] [,] CONTROL
static const char *read_do(const char *code, unsigned *label) {
    const char *named = code_after(code + code_name_length(code), ":");
    const char *rest = code_assignment(code) ? NULL : code_after(named ? named : code, "do");
    if (!rest)
        return NULL;
    *label = strspn(rest, digits) ? (unsigned)strtoul(rest, NULL, 10) : 0;
    rest += strspn(rest, digits);
    rest += *rest == ',';
    bool is_control = !*rest || code_after(rest, "while(") || code_after(rest, "concurrent(") ||
                      rest[code_name_length(rest)] == '=';
    return is_control ? rest : NULL;
}

static unsigned last_label(const Statement *loop) {
    unsigned label = 0;
    read_do(loop->code, &label);
    return label;
}

// Returns the innermost loop that is open after the statement. Several may end at one label.
static Statement *follow_loops(Statement *open, Statement *statement) {
    statement->control = read_do(statement->code, &(unsigned){0});
    if (statement->control)
        return statement;
    if (open && !last_label(open) && code_after(statement->code, "enddo") &&
        !code_assignment(statement->code)) {
        open->end = statement;
        return open->loop;
    }
    for (; open && statement->label && last_label(open) == statement->label; open = open->loop)
        open->end = statement;
    return open;
}

// Its end directive may be left out.
static void end_loop_construct(const FortranFile *file, Statement *directive) {
    const Statement *loop = statement_after(file, directive);
    if (!loop || !loop->control || !loop->end)
        return;
    Statement *next = statement_after(file, loop->end);
    directive->end = next && next->words == (directive->words | OMP_END) ? next : loop->end;
}

// A construct whose code is a `block` may have no end directive, and then gets no end.
static void end_block_construct(const FortranFile *file, Statement *end) {
    for (Statement *at = end;
         (at = statement_before(file, at)) && at->procedure == end->procedure;) {
        if (at->end || (at->words | OMP_END) != end->words || (at->words & OMP_END))
            continue;
        at->end = end;
        return;
    }
}

void fortran_find_structure(FortranFile *file) {
    Units units = {file, "", "", .expects_heading = true};
    Statement *open = NULL;
    LIST_EACH (statement, &file->statements) {
        statement->loop = open;
        if (statement->is_directive) {
            fortran_directive_read(statement, &file->arena);
        } else {
            follow_units(&units, statement);
            open = units.expects_heading ? NULL : follow_loops(open, statement);
        }
        statement->procedure = units.procedure;
        statement->dummies = units.dummies;
    }
    LIST_EACH (statement, &file->statements) {
        bool is_end = statement->words & OMP_END, is_loop = statement->words & OMP_LOOPS;
        if (is_loop && !is_end)
            end_loop_construct(file, statement);
        else if (is_end && !is_loop)
            end_block_construct(file, statement);
    }
}
