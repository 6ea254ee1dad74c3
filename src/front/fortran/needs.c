#include "front/fortran/needs.h"

#include "base/file.h"
#include "front/fortran/code.h"
#include "front/fortran/scan.h"

#include <string.h>

enum {
    MOST_INCLUDES = 200 // that are read for one source; they may include each other
};

static void add_use(FortranNeeds *needs, const char *name, size_t length) {
    LIST_ADD(&needs->uses, arena_copy(&needs->arena, name, length));
    needs->has_openmp |= code_after(name, "omp_lib") != NULL;
    needs->has_mpi |=
        (length == strlen("mpi") && code_after(name, "mpi")) || code_after(name, "mpi_f08");
}

// use [, NATURE] [::] NAME [, ...]
static void read_use(FortranNeeds *needs, const char *code) {
    const char *name = code_assignment(code) ? NULL : code_after(code, "use");
    if (name && strstr(name, "::"))
        name = strstr(name, "::") + strlen("::");
    if (name && code_name_length(name) && strchr(",", name[code_name_length(name)]))
        add_use(needs, name, code_name_length(name));
}

// submodule (ANCESTOR[:PARENT]) NAME
static void read_parent(FortranNeeds *needs, const char *code) {
    const char *ancestor = code_after(code, "submodule(");
    if (!ancestor)
        return;
    char *parent = arena_copy(&needs->arena, ancestor, strcspn(ancestor, ")"));
    if (strchr(parent, ':'))
        *strchr(parent, ':') = '@';
    LIST_ADD(&needs->uses, parent);
}

static void add_include(FortranNeeds *needs, const char *text) {
    const char *quote = strpbrk(text, "\"'<");
    if (!quote)
        return;
    const char *name = arena_copy(&needs->arena, quote + 1, strcspn(quote + 1, "\"'>"));
    LIST_ADD(&needs->includes, name);
    needs->has_openmp |= strcmp(name, "omp_lib.h") == 0;
    needs->has_mpi |= strcmp(name, "mpif.h") == 0;
}

void fortran_needs_read(FortranNeeds *needs, const char *text, FortranForm form) {
    FortranFile file;
    fortran_scan(&file, "", text, form);
    LIST_EACH (statement, &file.statements) {
        const char *code = statement->code;
        needs->has_openmp |= statement->is_directive;
        if (statement->module_name) {
            LIST_ADD(&needs->modules, arena_string(&needs->arena, statement->module_name));
            read_parent(needs, code);
        } else if (code_after(code, "include'") || code_after(code, "include\"")) {
            add_include(needs, statement->text);
        } else if (!statement->is_directive) {
            read_use(needs, code);
        }
    }
    LIST_EACH (line, &file.lines)
        if (*line->text == '#' && code_after(line->text + strspn(line->text, "# \t"), "include"))
            add_include(needs, line->text);
    needs->has_program |= file.program_end != NULL;
    fortran_free(&file);
}

static void read_file(FortranNeeds *needs, const char *path, FortranForm form) {
    Text text = {0};
    if (file_read_regular(path, &text))
        fortran_needs_read(needs, text_string(&text), form);
    text_free(&text);
}

void fortran_needs_of_file(FortranNeeds *needs, const char *path, FortranForm form) {
    read_file(needs, path, form);
    for (size_t i = 0; i < needs->includes.count && i < MOST_INCLUDES; i++)
        read_file(needs,
                  arena_format(&needs->arena, "%.*s%s", (int)(basename(path) - path), path,
                               needs->includes.items[i]),
                  form);
}

void fortran_needs_free(FortranNeeds *needs) {
    LIST_FREE(&needs->modules);
    LIST_FREE(&needs->uses);
    LIST_FREE(&needs->includes);
    arena_free(&needs->arena);
}
