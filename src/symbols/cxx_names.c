// Names a C++ function from the scopes around its declaration.
#include "base/strings.h"
#include "symbols/cxx.h"
#include "symbols/demangle.h"

#include <string.h>

enum {
    MOST_LINKS = 8
};

bool die_is_cxx(Dwarf_Die *die) {
    Dwarf_Die unit;
    int language = dwarf_diecu(die, &unit, NULL, NULL) ? dwarf_srclang(&unit) : 0;
    return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_03 ||
           language == DW_LANG_C_plus_plus_11 || language == DW_LANG_C_plus_plus_14;
}

// From a copy to its original, and from a definition to its declaration.
static bool follow_link(Dwarf_Die *die) {
    Dwarf_Attribute link;
    return (dwarf_attr(die, DW_AT_abstract_origin, &link) ||
            dwarf_attr(die, DW_AT_specification, &link)) &&
           dwarf_formref_die(&link, die);
}

static bool is_class(Dwarf_Die *die) {
    int tag = dwarf_tag(die);
    return tag == DW_TAG_class_type || tag == DW_TAG_structure_type || tag == DW_TAG_union_type;
}

// The format has no way up, and libdw searches the whole file for each parent.
static void note_scopes(Map *scopes, Dwarf_Die *die, const Dwarf_Die *scope) {
    DIE_EACH_CHILD (child, die) {
        int tag = dwarf_tag(&child);
        bool is_scope = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine ||
                        tag == DW_TAG_namespace || is_class(&child);
        if (is_scope && scope)
            map_set(scopes, (uintptr_t)child.addr, (uintptr_t)scope->addr);
        note_scopes(scopes, &child, is_scope ? &child : scope);
    }
}

bool cxx_find_scope(Symbols *symbols, Dwarf_Die *die, Dwarf_Die *scope) {
    Dwarf_Die declaration = *die, unit;
    for (int i = 0; i < MOST_LINKS && follow_link(&declaration);)
        i++;
    if (!dwarf_diecu(&declaration, &unit, NULL, NULL))
        return false;
    if (!map_get(&symbols->scopes, (uintptr_t)unit.addr)) {
        map_set(&symbols->scopes, (uintptr_t)unit.addr, true);
        note_scopes(&symbols->scopes, &unit, NULL);
    }
    void *address = (void *)(uintptr_t)map_get(&symbols->scopes, (uintptr_t)declaration.addr);
    return address && dwarf_die_addr_die(dwarf_cu_getdwarf(unit.cu), address, scope);
}

static bool is_lambda(Symbols *symbols, Dwarf_Die *function) {
    Dwarf_Die closure;
    if (dwarf_tag(function) == DW_TAG_namespace || is_class(function) ||
        !cxx_find_scope(symbols, function, &closure) || !is_class(&closure))
        return false;
    const char *name = dwarf_diename(&closure), *own = dwarf_diename(function);
    return name ? *name == '<' : own && string_starts(own, "operator()");
}

static bool has_parameter(Dwarf_Die *function, const char *name) {
    Dwarf_Die die = *function;
    for (int i = 0; i < MOST_LINKS && (!i || follow_link(&die)); i++)
        DIE_EACH_CHILD (child, &die)
            if (dwarf_tag(&child) == DW_TAG_formal_parameter &&
                strcmp(dwarf_diename(&child) ?: "", name) == 0)
                return true;
    return false;
}

static CxxRole role_of_lambda(Dwarf_Die *lambda) {
    return has_parameter(lambda, "__heddle_iteration")   ? CXX_LOOP_BODY
           : has_parameter(lambda, "__heddle_statement") ? CXX_SPAWNED_STATEMENT
                                                         : CXX_LAMBDA;
}

// clang leaves a nameless stand-in for a function that it has inlined everywhere, and only the
// mangled names within it still tell.
static const char *name_from_members(Symbols *symbols, Dwarf_Die *closure) {
    DIE_EACH_CHILD (member, closure) {
        Dwarf_Attribute attribute;
        const char *symbol = dwarf_formstring(dwarf_attr(&member, DW_AT_linkage_name, &attribute));
        const char *name = symbol ? symbols_user_name(symbols, symbol, NULL) : "";
        if (*name)
            return string_starts(name, LAMBDA_IN) ? name + strlen(LAMBDA_IN) : name;
    }
    return "";
}

const char *cxx_name_around(Symbols *symbols, Dwarf_Die *die) {
    Dwarf_Die inner = *die, scope;
    for (; cxx_find_scope(symbols, &inner, &scope); inner = scope) {
        if (is_class(&scope) || dwarf_tag(&scope) == DW_TAG_namespace || is_lambda(symbols, &scope))
            continue;
        const char *name = cxx_name(symbols, &scope);
        return *name ? name : name_from_members(symbols, &inner);
    }
    return "";
}

// A local class is named without its function, unless that shows it to be the library's.
static const char *qualify(Symbols *symbols, Dwarf_Die *die, const char *name) {
    Dwarf_Die scope;
    if (!cxx_find_scope(symbols, die, &scope))
        return name;
    if (!is_class(&scope) && dwarf_tag(&scope) != DW_TAG_namespace) {
        const char *function = cxx_name(symbols, &scope);
        return name_is_library(function) ? function : name;
    }
    const char *outer = dwarf_diename(&scope);
    return qualify(symbols, &scope,
                   outer ? arena_format(symbols->arena, "%s::%s", outer, name) : name);
}

static const char *find_name(Symbols *symbols, Dwarf_Die *function) {
    if (is_lambda(symbols, function)) {
        const char *around = cxx_name_around(symbols, function);
        return role_of_lambda(function) != CXX_LAMBDA || name_is_library(around) ? around
               : *around ? arena_format(symbols->arena, LAMBDA_IN "%s", around)
                         : "a lambda";
    }
    const char *name = dwarf_diename(function);
    return name ? name_shorten(qualify(symbols, function, name), symbols->arena) : "";
}

const char *cxx_name(Symbols *symbols, Dwarf_Die *function) {
    const char *name = (const char *)(uintptr_t)map_get(&symbols->names, (uintptr_t)function->addr);
    if (!name) {
        name = find_name(symbols, function);
        map_set(&symbols->names, (uintptr_t)function->addr, (uintptr_t)name);
    }
    return name;
}

CxxRole cxx_role(Symbols *symbols, Dwarf_Die *function) {
    const char *file = dwarf_decl_file(function), *name = cxx_name(symbols, function);
    if (name_is_lowering(name) || (file && strstr(file, "/include/heddle/cxx/") && !*name))
        return CXX_LOWERING;
    return is_lambda(symbols, function) ? role_of_lambda(function) : CXX_NAMED;
}
