// Cilk in C++ is lowered to templates and lambdas. This hides the first and renames the second, so
// that a tool sees the same parts of a function as in C.
#include "symbols/cxx.h"
#include "symbols/demangle.h"

#include <string.h>

static bool find_own_argument(Dwarf_Die *die, Dwarf_Die *closure) {
    DIE_EACH_CHILD (child, die) {
        const char *name = dwarf_diename(&child) ?: "";
        Dwarf_Attribute type;
        if (dwarf_tag(&child) == DW_TAG_template_type_parameter &&
            (!strcmp(name, "_Evaluate") || !strcmp(name, "_Call") || !strcmp(name, "_Body")))
            return dwarf_formref_die(dwarf_attr(&child, DW_AT_type, &type), closure);
    }
    Dwarf_Attribute link;
    Dwarf_Die linked;
    return (dwarf_attr(die, DW_AT_abstract_origin, &link) ||
            dwarf_attr(die, DW_AT_specification, &link)) &&
           dwarf_formref_die(&link, &linked) && find_own_argument(&linked, closure);
}

// The lambda at the user's line for which a template of the lowering was instantiated.
static bool find_lambda_among_arguments(Symbols *symbols, Dwarf_Die *die, Dwarf_Die *closure) {
    Dwarf_Die scope;
    if (find_own_argument(die, closure)) {
        if (!name_is_lowering(cxx_name_around(symbols, closure)))
            return true;
        Dwarf_Die ours = *closure;
        return cxx_find_scope(symbols, &ours, &scope) &&
               find_lambda_among_arguments(symbols, &scope, closure);
    }
    return cxx_find_scope(symbols, die, &scope) &&
           find_lambda_among_arguments(symbols, &scope, closure);
}

// gcc gives a closure no line, but gives its constructors one.
static Place place_of_closure(Symbols *symbols, Dwarf_Die *closure) {
    Place place = die_place(symbols, closure, DW_AT_decl_file, DW_AT_decl_line);
    DIE_EACH_CHILD (member, closure)
        place = place.line ? place : die_place(symbols, &member, DW_AT_decl_file, DW_AT_decl_line);
    return place;
}

// A helper or a loop's piece has no line of the user's, where in C it has the construct's.
static void add_construct(Symbols *symbols, Dwarf_Die *function, Calls *calls) {
    const char *name = cxx_name(symbols, function);
    Part part = strstr(name, "__heddle_spawn_")  ? PART_SPAWN
                : strstr(name, "__heddle_loop_") ? PART_LOOP
                                                 : PART_FUNCTION;
    Dwarf_Die closure;
    if (part == PART_FUNCTION || !find_lambda_among_arguments(symbols, function, &closure))
        return;
    Call call = {place_of_closure(symbols, &closure), cxx_name_around(symbols, &closure),
                 .part = part};
    if (call.place.line && *call.function)
        LIST_ADD(calls, call);
}

// Nothing but the lowering's own lambdas is inlined straight into the lowering's spawns.
static bool is_spawn(Symbols *symbols, const Activations *active, Activation *lambda) {
    return lambda + 1 < active->items + active->count &&
           cxx_role(symbols, &lambda[1].function) == CXX_LOWERING;
}

void cxx_add_calls(Symbols *symbols, const Activations *active, Calls *calls) {
    bool has_spawn = false;
    LIST_EACH (at, active) {
        CxxRole role = cxx_role(symbols, &at->function);
        bool is_last = at + 1 == active->items + active->count;
        if (role == CXX_NAMED) {
            calls_add_function(symbols, &at->function, at->place, calls);
            continue;
        }
        if (role == CXX_LOWERING) {
            if (is_last && !has_spawn)
                add_construct(symbols, &at->function, calls);
            continue;
        }
        Call call = {{at->place.file, at->place.line, 0},
                     cxx_name(symbols, &at->function),
                     role == CXX_LAMBDA ? PART_FUNCTION : PART_BODY,
                     .column = at->place.column};
        if (role == CXX_LAMBDA && is_spawn(symbols, active, at)) {
            if (has_spawn)
                continue;
            call.function = cxx_name_around(symbols, &at->function);
            call.part = PART_SPAWN;
            has_spawn = call.place.line;
        }
        if (call.place.file && call.place.line && *call.function)
            LIST_ADD(calls, call);
    }
}

bool symbols_is_cxx(Symbols *symbols, uint64_t return_address) {
    Dwarf_Die function;
    return module_find_function(module_find(symbols, return_address - 1), return_address - 1,
                                &function) &&
           die_is_cxx(&function);
}
