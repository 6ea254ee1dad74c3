// What the files of this part share: the open modules, and walks over their debug information.
#pragma once

#include "base/map.h"
#include "symbols/symbols.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

typedef struct ExtentIndex ExtentIndex;

typedef struct {
    const char *path;
    uint64_t bias, start, end; // the last two as loaded
    int file;
    Elf *elf;
    Dwarf *dwarf; // NULL without debug information
    ExtentIndex *extents;
} Module;

typedef struct {
    uint64_t start, end; // as the file has them
    Dwarf_Die die;
    Dwarf_Die function; // that a variable is local to; zeroed if none
} Extent;

enum {
    KNOWN_ADDRESSES = 1 << 12
};

typedef struct {
    uint64_t return_address;
    Calls calls;
} KnownAddress;

struct Symbols {
    Arena *arena;
    char *folder;        // the current one
    const char *program; // the name of a Fortran main program, once it has been found
    LIST(Module) modules;
    KnownAddress known[KNOWN_ADDRESSES]; // a cache: many records share a few addresses
    Map scopes, names, linked_names;     // of C++, by the address of an entry
};

// Returns NULL if no module holds the address.
const Module *module_find(const Symbols *symbols, uint64_t address);
// Finds the function, not an inlined one, that holds an address. The module may be NULL.
bool module_find_function(const Module *module, uint64_t address, Dwarf_Die *function);
bool module_find_static(const Module *module, uint64_t address, Extent *found);
// gcc gives no location to a static that is declared in an OpenMP construct. Fails unless just one
// such variable has the name. The extent has no addresses.
bool module_find_unplaced(const Module *module, const char *name, Extent *found);
// The name of the symbol of a type, such as STT_FUNC, that holds an address; or NULL.
const char *module_find_symbol(const Module *module, uint64_t address, unsigned type,
                               uint64_t *offset);
ExtentIndex *extent_index_new(void);
void extent_index_free(ExtentIndex *index);
// The name of the last function that is defined at or above a line; "" if there is none.
const char *unit_function_above(Symbols *symbols, Dwarf_Die *unit, Place place);
void calls_add_function(Symbols *symbols, Dwarf_Die *function, Place place, Calls *calls);
Place unit_place(Symbols *symbols, Dwarf_Die *unit, const char *file, unsigned line);

#define DIE_EACH_CHILD(child, parent)                                                              \
    for (Dwarf_Die child, *child##_more = dwarf_child(parent, &child) ? NULL : &child;             \
         child##_more; child##_more = dwarf_siblingof(&child, &child) ? NULL : &child)

bool die_number(Dwarf_Die *die, unsigned attribute, Dwarf_Word *number);
// The place given by a pair of attributes, such as DW_AT_decl_file and DW_AT_decl_line.
Place die_place(Symbols *symbols, Dwarf_Die *die, unsigned file_attribute, unsigned line_attribute);
// Returns "" if it has none, or is wholly generated. `part` may be NULL.
const char *die_name(Symbols *symbols, Dwarf_Die *die, Part *part);
const char *symbols_user_name(Symbols *symbols, const char *name, Part *part);
