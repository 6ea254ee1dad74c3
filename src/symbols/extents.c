// A module's functions and static variables, by address. One walk of its debug information finds
// them all, where a walk for each address would take time in the square of the program's size.
#include "symbols/types.h"

#include <string.h>

typedef LIST(Extent) Extents;

struct ExtentIndex {
    bool is_made;
    Extents functions, statics;
    Extents unplaced; // the variables of gcc's OpenMP constructs that have no location
};

static void add_function(ExtentIndex *index, Dwarf_Die *function) {
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(function, at, &base, &start, &end)) > 0;)
        if (start && end > start) // the linker leaves 0 for what it dropped
            LIST_ADD(&index->functions, (Extent){start, end, .die = *function});
}

static void add_static(ExtentIndex *index, Dwarf_Die *variable, const Dwarf_Die *function) {
    Dwarf_Attribute location;
    Dwarf_Die type;
    Dwarf_Op *ops;
    size_t count;
    if (dwarf_attr(variable, DW_AT_location, &location) &&
        dwarf_getlocation(&location, &ops, &count) == 0 && count == 1 && ops->atom == DW_OP_addr &&
        type_of(variable, &type) && type_size(&type))
        LIST_ADD(&index->statics, (Extent){ops->number, ops->number + type_size(&type), *variable,
                                           function ? *function : (Dwarf_Die){0}});
}

static void add_unplaced(ExtentIndex *index, Dwarf_Die *variable, const Dwarf_Die *function) {
    if (!function || dwarf_hasattr(variable, DW_AT_location))
        return;
    Extent extent = {.die = *variable, .function = *function};
    const char *owner = dwarf_diename(&extent.function);
    if (owner && strstr(owner, "._omp_fn") && dwarf_diename(variable))
        LIST_ADD(&index->unplaced, extent);
}

// A nested function lies outside the code of the one that holds it.
static void add_scope(ExtentIndex *index, Dwarf_Die *scope, const Dwarf_Die *function) {
    DIE_EACH_CHILD (child, scope) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_subprogram)
            add_function(index, &child);
        if (tag == DW_TAG_variable) {
            add_static(index, &child, function);
            add_unplaced(index, &child, function);
        }
        bool is_function = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
        add_scope(index, &child, is_function ? &child : function);
    }
}

// Of two at one address, the first in the file comes last, and so is the one found.
static int compare_extents(const void *one, const void *other) {
    const Extent *a = one, *b = other;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->die.addr < b->die.addr) - (a->die.addr > b->die.addr);
}

static ExtentIndex *index_of(const Module *module) {
    ExtentIndex *index = module->extents;
    if (index->is_made)
        return index;
    index->is_made = true;
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL;
         module->dwarf && dwarf_get_units(module->dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;)
        add_scope(index, &unit, NULL);
    LIST_SORT(&index->functions, compare_extents);
    LIST_SORT(&index->statics, compare_extents);
    return index;
}

static bool find(const Extents *extents, uint64_t address, Extent *found) {
    size_t begun = LIST_BISECT(extent, extents, extent->start <= address);
    if (begun)
        *found = extents->items[begun - 1];
    return begun && address < found->end;
}

bool module_find_function(const Module *module, uint64_t address, Dwarf_Die *function) {
    Extent found;
    if (!module || !find(&index_of(module)->functions, address - module->bias, &found))
        return false;
    *function = found.die;
    return true;
}

bool module_find_static(const Module *module, uint64_t address, Extent *found) {
    return find(&index_of(module)->statics, address - module->bias, found);
}

bool module_find_unplaced(const Module *module, const char *name, Extent *found) {
    size_t count = 0;
    LIST_EACH (extent, &index_of(module)->unplaced) {
        if (strcmp(dwarf_diename(&extent->die), name) == 0) {
            *found = *extent;
            count++;
        }
    }
    return count == 1;
}

ExtentIndex *extent_index_new(void) {
    return memory_new(sizeof(ExtentIndex));
}

void extent_index_free(ExtentIndex *index) {
    LIST_FREE(&index->functions);
    LIST_FREE(&index->statics);
    LIST_FREE(&index->unplaced);
    free(index);
}
