// From a data address to the variable that holds it.
#include "symbols/fortran.h"

#include <gelf.h>
#include <string.h>

typedef struct {
    Symbols *symbols;
    const Module *module;
    uint64_t address;
    const StackFrame *frame; // NULL in a search for a static
    uint64_t frame_base;     // 0 if unknown
    Variable *found;
} Search;

// DWARF's numbers for the two registers that a StackFrame has.
typedef struct {
    uint64_t frame, stack;
} Registers;

static Registers registers_of(const Module *module) {
    GElf_Ehdr header;
    bool is_aarch64 = gelf_getehdr(module->elf, &header) && header.e_machine == EM_AARCH64;
    return is_aarch64 ? (Registers){29, 31} : (Registers){6, 7};
}

static uint64_t register_plus(const Search *search, uint64_t number, uint64_t offset) {
    const StackFrame *frame = search->frame;
    Registers registers = registers_of(search->module);
    if (!frame || (number != registers.frame && number != registers.stack))
        return 0;
    return offset + (number == registers.frame ? frame->frame_pointer : frame->stack_pointer);
}

// Evaluates the one operation that gives the address of a variable in memory. Returns 0 for any
// other.
static uint64_t evaluate(const Search *search, const Dwarf_Op *op) {
    if (op->atom == DW_OP_addr)
        return op->number + search->module->bias;
    if (op->atom == DW_OP_fbreg)
        return search->frame_base ? search->frame_base + op->number : 0;
    if (op->atom == DW_OP_bregx)
        return register_plus(search, op->number, op->number2);
    if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31)
        return register_plus(search, op->atom - DW_OP_breg0, op->number);
    return 0;
}

static void describe(const Search *search, Dwarf_Die *variable, Dwarf_Die *type, uint64_t offset,
                     Dwarf_Die *function) {
    Arena *arena = search->symbols->arena;
    const char *name = die_name(search->symbols, variable, NULL);
    Selectors selectors = {0};
    (die_is_fortran(variable) ? fortran_spell : type_spell)(type, offset, &selectors);
    *search->found = (Variable){
        .name = arena_format(arena, "%s%s", name, text_string(&selectors.general)),
        .element = offset == OFFSET_UNKNOWN
                       ? NULL
                       : arena_format(arena, "%s%s", name, text_string(&selectors.exact)),
        .function = function ? die_name(search->symbols, function, NULL) : NULL,
        .declared = die_place(search->symbols, variable, DW_AT_decl_file, DW_AT_decl_line),
        .in_array = selectors.indices > 0,
        .is_bit_field = selectors.is_bit_field,
    };
    text_free(&selectors.general);
    text_free(&selectors.exact);
}

// The compiler's own have no name, or one that is not C.
static bool is_users(const Search *search, Dwarf_Die *variable) {
    const char *name = die_name(search->symbols, variable, NULL);
    return name[0] && !strchr(name, '.');
}

// A variable whose address is taken has one home, whichever part of its location list says so.
static bool try_variable(const Search *search, Dwarf_Die *variable, Dwarf_Die *function) {
    Dwarf_Attribute location;
    Dwarf_Die type;
    if (!dwarf_attr(variable, DW_AT_location, &location) || !type_of(variable, &type))
        return false;
    Dwarf_Addr base, low, high;
    Dwarf_Op *ops;
    size_t count;
    for (ptrdiff_t at = 0;
         (at = dwarf_getlocations(&location, at, &base, &low, &high, &ops, &count)) > 0;) {
        uint64_t start = count == 1 ? evaluate(search, ops) : 0;
        // That is a copy pushed for some call, where a callee's frame may be now.
        if (search->frame && start < search->frame->stack_pointer)
            continue;
        if (start && search->address - start < type_size(&type) && is_users(search, variable)) {
            describe(search, variable, &type, search->address - start, function);
            return true;
        }
    }
    return false;
}

static bool is_variable(Dwarf_Die *die) {
    return dwarf_tag(die) == DW_TAG_variable || dwarf_tag(die) == DW_TAG_formal_parameter;
}

static bool search_scope(const Search *search, Dwarf_Die *scope, Dwarf_Die *function) {
    DIE_EACH_CHILD (child, scope) {
        int tag = dwarf_tag(&child);
        if (is_variable(&child) && try_variable(search, &child, function))
            return true;
        // A nested function, such as the code of an OpenMP construct, has a frame of its own.
        bool is_function = tag == DW_TAG_inlined_subroutine;
        if ((is_function || tag == DW_TAG_lexical_block || tag == DW_TAG_namespace) &&
            search_scope(search, &child, is_function ? &child : function))
            return true;
    }
    return false;
}

// gcc's symbol for a static local is its name and a number, as in `seed.0`.
static const char *without_number(const char *symbol, Arena *arena) {
    const char *dot = strrchr(symbol, '.');
    bool is_numbered = dot && dot > symbol && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")];
    return is_numbered ? arena_copy(arena, symbol, (size_t)(dot - symbol)) : symbol;
}

// For a variable that the debug information lacks, or does not place.
static bool search_symbol_tables(const Search *search) {
    uint64_t offset;
    const char *name = module_find_symbol(search->module, search->address, STT_OBJECT, &offset);
    if (!name)
        return false;
    const char *bare = without_number(name, search->symbols->arena);
    Extent extent;
    Dwarf_Die type;
    if (bare != name && module_find_unplaced(search->module, bare, &extent) &&
        type_of(&extent.die, &type) && offset < type_size(&type))
        describe(search, &extent.die, &type, offset, &extent.function);
    else
        *search->found = (Variable){.name = symbols_user_name(search->symbols, bare, NULL)};
    return true;
}

bool symbols_find_static(Symbols *symbols, uint64_t address, Variable *variable) {
    const Module *module = module_find(symbols, address);
    if (!module)
        return false;
    Search search = {symbols, module, address, .found = variable};
    Extent extent;
    return (module_find_static(module, address, &extent) &&
            try_variable(&search, &extent.die, extent.function.addr ? &extent.function : NULL)) ||
           search_symbol_tables(&search);
}

static uint64_t canonical_frame_address(const Search *search, Dwarf_CFI *table) {
    Dwarf_Frame *rules = NULL;
    Dwarf_Op *ops;
    size_t count;
    uint64_t address = 0;
    if (table &&
        dwarf_cfi_addrframe(table, search->frame->pc - search->module->bias, &rules) == 0 &&
        dwarf_frame_cfa(rules, &ops, &count) == 0 && count == 1)
        address = evaluate(search, ops);
    free(rules);
    return address;
}

static uint64_t frame_base(const Search *search, Dwarf_Die *function) {
    Dwarf_Attribute attribute;
    Dwarf_Op *ops;
    size_t count;
    if (!dwarf_attr(function, DW_AT_frame_base, &attribute) ||
        dwarf_getlocation(&attribute, &ops, &count) || count != 1)
        return 0;
    if (ops->atom >= DW_OP_reg0 && ops->atom <= DW_OP_reg31)
        return register_plus(search, ops->atom - DW_OP_reg0, 0);
    if (ops->atom != DW_OP_call_frame_cfa)
        return 0;
    Dwarf_CFI *table = dwarf_getcfi_elf(search->module->elf);
    uint64_t base = canonical_frame_address(search, table);
    dwarf_cfi_end(table);
    return base ? base : canonical_frame_address(search, dwarf_getcfi(search->module->dwarf));
}

static bool find_function(Search *search, Dwarf_Die *function) {
    uint64_t pc = search->frame->pc;
    search->module = module_find(search->symbols, pc);
    return module_find_function(search->module, pc, function);
}

bool symbols_find_local(Symbols *symbols, StackFrame frame, uint64_t address, Variable *variable) {
    Search search = {symbols, .address = address, .frame = &frame, .found = variable};
    Dwarf_Die function;
    if (!find_function(&search, &function))
        return false;
    search.frame_base = frame_base(&search, &function);
    return search_scope(&search, &function, &function);
}

// Describes the last of them, and returns how many there are.
static unsigned find_dynamic_arrays(const Search *search, Dwarf_Die *scope, Dwarf_Die *function) {
    unsigned count = 0;
    DIE_EACH_CHILD (child, scope) {
        Dwarf_Die type;
        if (dwarf_tag(&child) == DW_TAG_lexical_block) {
            count += find_dynamic_arrays(search, &child, function);
        } else if (is_variable(&child) && type_of(&child, &type) &&
                   dwarf_tag(&type) == DW_TAG_array_type && !type_size(&type)) {
            describe(search, &child, &type, OFFSET_UNKNOWN, function);
            count++;
        }
    }
    return count;
}

bool symbols_guess_dynamic_local(Symbols *symbols, StackFrame frame, Variable *variable) {
    Search search = {symbols, .frame = &frame, .found = variable};
    Dwarf_Die function;
    if (!find_function(&search, &function))
        return false;
    if (find_dynamic_arrays(&search, &function, &function) != 1)
        *variable = (Variable){
            .function = die_name(symbols, &function, NULL),
            .declared = die_place(symbols, &function, DW_AT_decl_file, DW_AT_decl_line),
            .in_array = true,
        };
    return true;
}
