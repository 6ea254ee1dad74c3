// From a code address to its line, through inlining.
#include "symbols/cxx.h"
#include "symbols/fortran.h"

void calls_add_function(Symbols *symbols, Dwarf_Die *function, Place place, Calls *calls) {
    Call call = {{place.file, place.line, 0}, .column = place.column};
    call.function = die_name(symbols, function, &call.part);
    // Such as an intrinsic, which the user thinks of as an operator.
    bool is_operator = dwarf_tag(function) == DW_TAG_inlined_subroutine &&
                       dwarf_hasattr_integrate(function, DW_AT_artificial);
    if (!place.file || !place.line || (is_operator && call.part != PART_OPENMP) ||
        fortran_is_start_up(function))
        return;
    // clang does not always say whose code it has outlined.
    Dwarf_Die unit;
    if (!call.function[0] && call.part == PART_OPENMP && dwarf_diecu(function, &unit, NULL, NULL))
        call.function = unit_function_above(symbols, &unit, place);
    if (call.function[0])
        LIST_ADD(calls, call);
}

// Adds the inlined calls within a scope, innermost first. Returns the place in the scope's own
// function.
static Place add_inlined(Symbols *symbols, Dwarf_Die *scope, uint64_t pc, Place innermost,
                         Activations *active) {
    DIE_EACH_CHILD (child, scope) {
        int tag = dwarf_tag(&child);
        if ((tag != DW_TAG_lexical_block && tag != DW_TAG_inlined_subroutine) ||
            dwarf_haspc(&child, pc) <= 0)
            continue;
        Place place = add_inlined(symbols, &child, pc, innermost, active);
        if (tag == DW_TAG_lexical_block)
            return place;
        LIST_ADD(active, (Activation){child, place});
        return die_place(symbols, &child, DW_AT_call_file, DW_AT_call_line);
    }
    return innermost;
}

static void find_calls(Symbols *symbols, uint64_t return_address, Calls *calls) {
    uint64_t address = return_address - 1;
    const Module *module = module_find(symbols, address);
    Dwarf_Die unit, function;
    if (!module_find_function(module, address, &function) ||
        !dwarf_diecu(&function, &unit, NULL, NULL))
        return;
    uint64_t pc = address - module->bias;
    Dwarf_Line *row = dwarf_getsrc_die(&unit, pc);
    int line, column;
    if (!row || dwarf_lineno(row, &line))
        return;
    Place place = line ? unit_place(symbols, &unit, dwarf_linesrc(row, NULL, NULL), (unsigned)line)
                       : die_place(symbols, &function, DW_AT_decl_file, DW_AT_decl_line);
    if (line && dwarf_linecol(row, &column) == 0)
        place.column = (unsigned)column;
    Activations active = {0};
    place = add_inlined(symbols, &function, pc, place, &active);
    LIST_ADD(&active, (Activation){function, place});
    if (die_is_cxx(&function))
        cxx_add_calls(symbols, &active, calls);
    else
        LIST_EACH (each, &active)
            calls_add_function(symbols, &each->function, each->place, calls);
    LIST_FREE(&active);
    LIST_EACH (call, calls)
        call->is_cxx = die_is_cxx(&function);
}

void symbols_add_calls(Symbols *symbols, uint64_t return_address, Calls *calls) {
    KnownAddress *known = &symbols->known[return_address % KNOWN_ADDRESSES];
    if (known->return_address != return_address) {
        known->return_address = return_address;
        known->calls.count = 0;
        find_calls(symbols, return_address, &known->calls);
    }
    LIST_EACH (call, &known->calls)
        LIST_ADD(calls, *call);
}
