// Walks a type down to the field or element that holds a byte.
#include "symbols/types.h"

#include <inttypes.h>
#include <string.h>

bool type_of(Dwarf_Die *die, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

uint64_t type_size(Dwarf_Die *type) {
    Dwarf_Word size;
    return dwarf_aggregate_size(type, &size) == 0 ? size : 0;
}

// An empty base class shares its place with something else.
static bool has_fields(Dwarf_Die *structure) {
    DIE_EACH_CHILD (child, structure) {
        Dwarf_Die base;
        if (dwarf_tag(&child) == DW_TAG_inheritance
                ? type_of(&child, &base) && has_fields(&base)
                : dwarf_tag(&child) == DW_TAG_member && !dwarf_hasattr(&child, DW_AT_declaration))
            return true;
    }
    return false;
}

static bool member_holds(Dwarf_Die *member, uint64_t offset, Dwarf_Die *type, Dwarf_Word *start) {
    int tag = dwarf_tag(member);
    if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
        dwarf_hasattr(member, DW_AT_declaration) || !type_of(member, type) ||
        (tag == DW_TAG_inheritance && !has_fields(type)))
        return false;
    Dwarf_Word bits, first_bit = 0, from_top;
    *start = 0;
    die_number(member, DW_AT_data_member_location, start);
    if (!die_number(member, DW_AT_bit_size, &bits))
        return offset >= *start && offset - *start < type_size(type);
    if (die_number(member, DW_AT_bit_offset, &from_top))
        first_bit = 8 * (*start + type_size(type)) - from_top - bits;
    else
        die_number(member, DW_AT_data_bit_offset, &first_bit);
    return offset >= first_bit / 8 && 8 * offset < first_bit + bits;
}

// Returns 0 if it is unknown.
static uint64_t length_of(Dwarf_Die *dimension) {
    Dwarf_Word number;
    return die_number(dimension, DW_AT_count, &number)         ? number
           : die_number(dimension, DW_AT_upper_bound, &number) ? number + 1
                                                               : 0;
}

static void spell_element(Dwarf_Die *array, uint64_t offset, Selectors *selectors) {
    static const char letters[] = "ijklmn";
    uint64_t stride = type_size(array);
    DIE_EACH_CHILD (dimension, array) {
        if (dwarf_tag(&dimension) != DW_TAG_subrange_type)
            continue;
        uint64_t length = length_of(&dimension);
        stride = length ? stride / length : 0;
        text_print(&selectors->general, "[%c]",
                   letters[selectors->indices++ % (sizeof letters - 1)]);
        text_print(&selectors->exact, "[%" PRIu64 "]", stride ? offset / stride : 0);
        offset = stride ? offset % stride : OFFSET_UNKNOWN;
    }
    Dwarf_Die element;
    if (offset != OFFSET_UNKNOWN && type_of(array, &element))
        type_spell(&element, offset, selectors);
}

static void spell_member(Dwarf_Die *structure, uint64_t offset, Selectors *selectors) {
    DIE_EACH_CHILD (member, structure) {
        Dwarf_Die type;
        Dwarf_Word start;
        if (!member_holds(&member, offset, &type, &start))
            continue;
        // The C++ library's objects are named whole, but std::array has elements.
        const char *name = dwarf_diename(&member) ?: "";
        bool is_elements = !strcmp(name, "_M_elems") || !strcmp(name, "__elems_");
        if (!is_elements && (!strncmp(name, "_M_", 3) || !strncmp(name, "_vptr", 5)))
            return;
        if (*name && !is_elements) {
            text_print(&selectors->general, ".%s", name);
            text_print(&selectors->exact, ".%s", name);
        }
        selectors->is_bit_field = dwarf_hasattr(&member, DW_AT_bit_size);
        type_spell(&type, offset - start, selectors);
        return;
    }
}

// A union is named whole, as an address does not tell which member was meant.
void type_spell(Dwarf_Die *type, uint64_t offset, Selectors *selectors) {
    int tag = dwarf_tag(type);
    if (tag == DW_TAG_array_type)
        spell_element(type, offset, selectors);
    else if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type)
        spell_member(type, offset, selectors);
}
