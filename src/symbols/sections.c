// What a module's sections say, where its debug information does not.
#include "symbols/demangle.h"
#include "symbols/module.h"

#include <gelf.h>
#include <inttypes.h>
#include <string.h>

const char *module_find_symbol(const Module *module, uint64_t address, unsigned type,
                               uint64_t *offset) {
    for (Elf_Scn *section = NULL; (section = elf_nextscn(module->elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) ||
            (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
            continue;
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
            const char *name = elf_strptr(module->elf, header.sh_link, symbol.st_name);
            *offset = address - module->bias - symbol.st_value;
            if (name && name[0] != '.' && GELF_ST_TYPE(symbol.st_info) == type &&
                *offset < symbol.st_size)
                return name;
        }
    }
    return NULL;
}

const char *symbols_name_code(Symbols *symbols, uint64_t return_address) {
    const Module *module = module_find(symbols, return_address - 1);
    if (!module)
        return NULL;
    uint64_t offset;
    const char *name = module_find_symbol(module, return_address - 1, STT_FUNC, &offset);
    if (name && (!offset || symbol_is_mangled(name) || strstr(name, "._omp_")))
        return symbols_user_name(symbols, name, NULL);
    return arena_format(symbols->arena, "%s+0x%" PRIx64, name ? name : basename(module->path),
                        name ? offset + 1 : return_address - module->bias);
}

char *symbols_copy_section(Symbols *symbols, const char *path, const char *name) {
    size_t names;
    LIST_EACH (module, &symbols->modules) {
        if (strcmp(module->path, path) != 0 || elf_getshdrstrndx(module->elf, &names) != 0)
            continue;
        for (Elf_Scn *section = NULL; (section = elf_nextscn(module->elf, section));) {
            GElf_Shdr header;
            const char *own = gelf_getshdr(section, &header)
                                  ? elf_strptr(module->elf, names, header.sh_name)
                                  : NULL;
            Elf_Data *data = own && strcmp(own, name) == 0 ? elf_getdata(section, NULL) : NULL;
            if (data && data->d_buf)
                return arena_copy(symbols->arena, data->d_buf, data->d_size);
        }
    }
    return NULL;
}

// The table is searched from its start, so each function's answer is kept.
const char *symbols_function_symbol(Symbols *symbols, uint64_t return_address) {
    const Module *module = module_find(symbols, return_address - 1);
    Dwarf_Die function;
    if (!module_find_function(module, return_address - 1, &function))
        return NULL;
    uint64_t key = (uintptr_t)function.addr, offset;
    const char *symbol = (const char *)(uintptr_t)map_get(&symbols->linked_names, key);
    if (!symbol) {
        symbol = module_find_symbol(module, return_address - 1, STT_FUNC, &offset) ?: "";
        map_set(&symbols->linked_names, key, (uintptr_t)symbol);
    }
    return *symbol ? symbol : NULL;
}
