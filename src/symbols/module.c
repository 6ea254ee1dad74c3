// Opens a process's executable and libraries, and finds the way around them.
#include "symbols/module.h"

#include "base/path.h"
#include "base/strings.h"
#include "symbols/cxx.h"
#include "symbols/demangle.h"
#include "symbols/fortran.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

static const char *neighborhood;

void symbols_set_neighborhood(const char *folder) {
    neighborhood = folder;
}

Symbols *symbols_new(Arena *arena) {
    elf_version(EV_CURRENT);
    Symbols *symbols = memory_new(sizeof *symbols);
    symbols->arena = arena;
    symbols->folder = getcwd(NULL, 0);
    return symbols;
}

void symbols_free(Symbols *symbols) {
    LIST_EACH (module, &symbols->modules) {
        extent_index_free(module->extents);
        dwarf_end(module->dwarf);
        elf_end(module->elf);
        close(module->file);
    }
    LIST_FREE(&symbols->modules);
    for (size_t i = 0; i < KNOWN_ADDRESSES; i++)
        LIST_FREE(&symbols->known[i].calls);
    map_free(&symbols->scopes);
    map_free(&symbols->names);
    map_free(&symbols->linked_names);
    free(symbols->folder);
    free(symbols);
}

static void find_extent(Module *module) {
    module->start = UINT64_MAX;
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(module->elf, i, &segment); i++) {
        uint64_t start = module->bias + segment.p_vaddr;
        if (segment.p_type == PT_LOAD && start < module->start)
            module->start = start;
        if (segment.p_type == PT_LOAD && start + segment.p_memsz > module->end)
            module->end = start + segment.p_memsz;
    }
}

void symbols_add_module(Symbols *symbols, const char *path, uint64_t bias) {
    LIST_EACH (known, &symbols->modules)
        if (known->bias == bias && strcmp(known->path, path) == 0)
            return;
    Module module = {.bias = bias, .file = open(path, O_RDONLY | O_CLOEXEC)};
    if (module.file < 0)
        return;
    module.path = arena_string(symbols->arena, path);
    module.elf = elf_begin(module.file, ELF_C_READ_MMAP, NULL);
    module.dwarf = module.elf ? dwarf_begin_elf(module.elf, DWARF_C_READ, NULL) : NULL;
    module.extents = extent_index_new();
    find_extent(&module);
    LIST_ADD(&symbols->modules, module);
}

const Module *module_find(const Symbols *symbols, uint64_t address) {
    for (size_t i = symbols->modules.count; i-- > 0;) {
        const Module *module = &symbols->modules.items[i];
        if (address >= module->start && address < module->end)
            return module;
    }
    return NULL;
}

// NULL if it lies elsewhere. A link may lead out, and the path then stays as it was written.
static const char *show_neighbor(Symbols *symbols, const char *path) {
    char *normal = realpath(path, NULL);
    if (!normal || !path_is_within(normal, neighborhood)) {
        free(normal);
        normal = path_normalize(path);
    }
    bool is_near = path_is_within(normal, neighborhood);
    char *shown = is_near ? path_relative(symbols->folder, normal) : NULL;
    free(normal);
    return arena_adopt(symbols->arena, shown);
}

static const char *show_path(Symbols *symbols, const char *path) {
    const char *neighbor =
        neighborhood && symbols->folder && *path == '/' ? show_neighbor(symbols, path) : NULL;
    if (neighbor)
        return neighbor;
    size_t length = symbols->folder ? strlen(symbols->folder) : 0;
    if (length && strncmp(path, symbols->folder, length) == 0 && path[length] == '/')
        path += length + 1;
    while (path[0] == '.' && path[1] == '/')
        path += 1 + strspn(path + 1, "/");
    return arena_string(symbols->arena, path);
}

const char *symbols_show_source(Symbols *symbols, const char *path) {
    LIST_EACH (module, &symbols->modules) {
        Dwarf_Die unit;
        for (Dwarf_CU *at = NULL;
             path[0] != '/' && module->dwarf &&
             dwarf_get_units(module->dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
            const char *shown = unit_place(symbols, &unit, path, 0).file;
            if (access(shown, F_OK) == 0)
                return shown;
        }
    }
    return show_path(symbols, path);
}

Place unit_place(Symbols *symbols, Dwarf_Die *unit, const char *file, unsigned line) {
    if (!file)
        return (Place){0};
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    // The compiler names its folder as the shell does, which may be through a link.
    char *real_folder = folder ? realpath(folder, NULL) : NULL;
    size_t length = real_folder ? strlen(folder) : 0;
    if (length && strncmp(file, folder, length) == 0 && file[length] == '/')
        file += length + 1;
    if (real_folder && file[0] != '/')
        file = arena_format(symbols->arena, "%s/%s", real_folder, file);
    free(real_folder);
    return (Place){show_path(symbols, file), line, 0};
}

bool die_number(Dwarf_Die *die, unsigned attribute, Dwarf_Word *number) {
    Dwarf_Attribute found;
    return dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), number) == 0;
}

Place die_place(Symbols *symbols, Dwarf_Die *die, unsigned file_attribute,
                unsigned line_attribute) {
    Dwarf_Die unit;
    Dwarf_Files *files;
    Dwarf_Word file, line;
    if (!dwarf_diecu(die, &unit, NULL, NULL) || dwarf_getsrcfiles(&unit, &files, NULL) ||
        !die_number(die, file_attribute, &file) || !die_number(die, line_attribute, &line))
        return (Place){0};
    return unit_place(symbols, &unit, dwarf_filesrc(files, file, NULL, NULL), (unsigned)line);
}

const char *symbols_user_name(Symbols *symbols, const char *name, Part *part) {
    static const char mark[] = "__heddle_";
    static const char *const suffixes[] = {
        [PART_SPAWN] = "spawn_", [PART_LOOP] = "loop_", [PART_BODY] = "body_"};
    name = fortran_without_module(name);
    const char *generated = strstr(name, mark), *outlined = strstr(name, "._omp_");
    outlined = outlined ? outlined : strstr(name, ".omp_");
    if (part)
        *part = outlined ? PART_OPENMP : PART_FUNCTION;
    if (symbol_is_mangled(name))
        return name_shorten(symbol_demangle(name, symbols->arena), symbols->arena);
    if (outlined && !generated)
        return arena_copy(symbols->arena, name, (size_t)(outlined - name));
    for (const char *at = generated; part && at; at = strstr(at + 1, mark))
        for (Part kind = PART_SPAWN; kind <= PART_BODY; kind++)
            if (string_starts(at + strlen(mark), suffixes[kind]))
                *part = kind;
    return arena_copy(symbols->arena, name, generated ? (size_t)(generated - name) : strlen(name));
}

const char *unit_function_above(Symbols *symbols, Dwarf_Die *unit, Place place) {
    const char *best = "";
    unsigned best_line = 0;
    DIE_EACH_CHILD (child, unit) {
        if (dwarf_tag(&child) != DW_TAG_subprogram || dwarf_hasattr(&child, DW_AT_declaration))
            continue;
        Part part;
        const char *name = die_name(symbols, &child, &part);
        Place at = die_place(symbols, &child, DW_AT_decl_file, DW_AT_decl_line);
        if (name[0] && part == PART_FUNCTION && at.line <= place.line && at.line > best_line &&
            at.file && strcmp(at.file, place.file) == 0) {
            best = name;
            best_line = at.line;
        }
    }
    return best;
}

const char *die_name(Symbols *symbols, Dwarf_Die *die, Part *part) {
    const char *name = dwarf_diename(die);
    int tag = dwarf_tag(die);
    if ((tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) && die_is_cxx(die) && name &&
        !strstr(name, ".omp") && !strstr(name, "._omp")) {
        if (part)
            *part = PART_FUNCTION;
        return cxx_name(symbols, die);
    }
    const char *shown = symbols_user_name(symbols, name ? name : "", part);
    bool is_symbol = name && (strstr(name, "._omp_") || strcmp(name, "MAIN__") == 0);
    return is_symbol && die_is_fortran(die) ? fortran_procedure_name(symbols, name) : shown;
}

// Some distributions leave the lines of gcc's own sources in its libraries.
bool symbols_is_system_header(const char *path) {
    static const char *const folders[] = {
        "/usr/include/",  "/include/c++/", "/lib/gcc/", "/lib/clang/",   "/lib/heddle/include/",
        "/libstdc++-v3/", "/libgcc/",      "/libgomp/", "/libgfortran/", "/libsanitizer/",
    };
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (strstr(path, folders[i]))
            return true;
    return false;
}
