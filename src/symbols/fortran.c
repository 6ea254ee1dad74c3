#include "symbols/fortran.h"

#include "base/strings.h"

#include <inttypes.h>
#include <string.h>

enum {
    LANGUAGE_FORTRAN_18 = 0x2d // which is newer than our libdw
};

bool die_is_fortran(Dwarf_Die *die) {
    Dwarf_Die unit;
    int language = dwarf_diecu(die, &unit, NULL, NULL) ? dwarf_srclang(&unit) : 0;
    return language == DW_LANG_Fortran77 || language == DW_LANG_Fortran90 ||
           language == DW_LANG_Fortran95 || language == DW_LANG_Fortran03 ||
           language == DW_LANG_Fortran08 || language == LANGUAGE_FORTRAN_18;
}

// A program that is itself called `main` has no result.
bool fortran_is_start_up(Dwarf_Die *function) {
    const char *name = dwarf_diename(function);
    return name && strcmp(name, "main") == 0 && die_is_fortran(function) &&
           dwarf_hasattr_integrate(function, DW_AT_type);
}

const char *fortran_without_module(const char *symbol) {
    const char *mark = string_starts(symbol, "__") ? strstr(symbol, "_MOD_") : NULL;
    return mark ? mark + strlen("_MOD_") : symbol;
}

static const char *program_in(Dwarf_Die *unit) {
    DIE_EACH_CHILD (child, unit) {
        const char *name = dwarf_diename(&child);
        if (name && dwarf_hasattr(&child, DW_AT_main_subprogram) && strcmp(name, "MAIN__") != 0)
            return name;
    }
    return NULL;
}

static const char *program_name(Symbols *symbols) {
    LIST_EACH (module, &symbols->modules) {
        Dwarf_Die unit;
        for (Dwarf_CU *at = NULL;
             !symbols->program && module->dwarf &&
             dwarf_get_units(module->dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;)
            symbols->program = die_is_fortran(&unit) ? program_in(&unit) : NULL;
    }
    return symbols->program ? symbols->program : "main";
}

// An external procedure's symbol ends in an underscore.
const char *symbols_fortran_name(Symbols *symbols, const char *symbol) {
    const char *own = fortran_without_module(symbol), *suffix = own + strcspn(own, ".");
    if (string_starts(symbol, "MAIN__"))
        return arena_format(symbols->arena, "%s%s", program_name(symbols), suffix);
    bool is_external = own == symbol && suffix > own && suffix[-1] == '_';
    return arena_format(symbols->arena, "%.*s%s", (int)(suffix - own) - is_external, own, suffix);
}

// An internal procedure's symbol ends in a dot and a number.
const char *fortran_procedure_name(Symbols *symbols, const char *symbol) {
    const char *name = symbols_fortran_name(symbols, symbol);
    return arena_copy(symbols->arena, name, strcspn(name, "."));
}

static bool read_bound(Dwarf_Die *dimension, unsigned name, Dwarf_Sword *bound) {
    Dwarf_Attribute attribute;
    if (!dwarf_attr(dimension, name, &attribute))
        return false;
    if (dwarf_whatform(&attribute) == DW_FORM_sdata)
        return dwarf_formsdata(&attribute, bound) == 0;
    return dwarf_formudata(&attribute, (Dwarf_Word *)bound) == 0;
}

// The first subscript varies fastest.
static void spell_element(Dwarf_Die *array, uint64_t offset, Selectors *selectors) {
    static const char letters[] = "ijklmn";
    Dwarf_Die element;
    uint64_t size = type_of(array, &element) ? type_size(&element) : 0;
    uint64_t index = size ? offset / size : 0;
    char separator = '(';
    DIE_EACH_CHILD (dimension, array) {
        Dwarf_Sword lower = 1, upper = 0;
        read_bound(&dimension, DW_AT_lower_bound, &lower);
        bool is_known = read_bound(&dimension, DW_AT_upper_bound, &upper) && upper >= lower;
        uint64_t length = is_known ? (uint64_t)(upper - lower) + 1 : UINT64_MAX;
        text_print(&selectors->general, "%c%c", separator,
                   letters[selectors->indices++ % (sizeof letters - 1)]);
        text_print(&selectors->exact, "%c%" PRId64, separator, lower + (int64_t)(index % length));
        index /= length;
        separator = ',';
    }
    if (separator == '(')
        return;
    text_add_char(&selectors->general, ')');
    text_add_char(&selectors->exact, ')');
    if (size && offset != OFFSET_UNKNOWN)
        fortran_spell(&element, offset % size, selectors);
}

static void spell_component(Dwarf_Die *structure, uint64_t offset, Selectors *selectors) {
    DIE_EACH_CHILD (member, structure) {
        Dwarf_Die type;
        Dwarf_Word start = 0;
        die_number(&member, DW_AT_data_member_location, &start);
        if (!dwarf_diename(&member) || !type_of(&member, &type) ||
            offset - start >= type_size(&type))
            continue;
        text_print(&selectors->general, "%%%s", dwarf_diename(&member));
        text_print(&selectors->exact, "%%%s", dwarf_diename(&member));
        fortran_spell(&type, offset - start, selectors);
        return;
    }
}

void fortran_spell(Dwarf_Die *type, uint64_t offset, Selectors *selectors) {
    if (dwarf_tag(type) == DW_TAG_array_type)
        spell_element(type, offset, selectors);
    else if (dwarf_tag(type) == DW_TAG_structure_type)
        spell_component(type, offset, selectors);
}
