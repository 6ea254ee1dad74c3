// Which libraries and object files of a process were built with some instrumentation.
#include "base/strings.h"
#include "symbols/module.h"

#include <gelf.h>
#include <string.h>

// The C library, the compiler's, the loader, their start-up files, Heddle's runtime, and MPI's.
static const char *const system_prefixes[] = {
    "libgcc2.",      "libc.",       "libm.",        "libmvec.",     "libdl.",     "librt.",
    "libpthread.",   "libgcc_s.",   "libstdc+",     "libc++",       "libatomic.", "libgomp.",
    "libomp.",       "ld-",         "crt1.",        "crti.",        "crtn.",      "crtstuff.",
    "crtbegin",      "crtend",      "crtfastmath.", "crtoffload",   "crtprec",    "Scrt1.",
    "abi-note.",     "static-relo", "elf-init.c",   "cpuinfo",      "lse-init.",  "heddle-",
    "offloadstuff.", "command.s",   "libgfortran.", "libquadmath.", "libmpi",     "libopen-pal.",
    "libopen-rte.",  "libpmix.",    "mca_",
};

static const char *const system_folders[] = {"/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"};

static bool has_prefix_among(const char *name, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count && prefixes[i]; i++)
        if (string_starts(name, prefixes[i]))
            return true;
    return false;
}

static void add_name(Symbols *symbols, const char *path, Names *names) {
    const char *name = basename(path), *suffix = strrchr(name, '.');
    if (!suffix || strcmp(suffix, ".oS") == 0 ||
        has_prefix_among(name, system_prefixes, COUNT_OF(system_prefixes)))
        return;
    LIST_EACH (known, names)
        if (strcmp(*known, name) == 0)
            return;
    LIST_ADD(names, arena_string(symbols->arena, name));
}

// A symbol table has each file's name, and then its local symbols. Returns whether any is marked.
static bool survey_table(Symbols *symbols, Elf *elf, Elf_Scn *section, const char *const *marks,
                         Names *files) {
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header) ||
        (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
        return false;
    const char *unmarked = "";
    bool any = false;
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
        const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
        if (name && GELF_ST_TYPE(symbol.st_info) == STT_FILE) {
            add_name(symbols, unmarked, files);
            unmarked = name;
        } else if (name && has_prefix_among(name, marks, SIZE_MAX)) {
            any = true;
            unmarked = GELF_ST_BIND(symbol.st_info) == STB_LOCAL ? "" : unmarked;
        }
    }
    add_name(symbols, unmarked, files);
    return any;
}

static void add_needed(Elf *elf, Elf_Scn *section, Names *needed) {
    GElf_Shdr header;
    GElf_Dyn entry;
    if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNAMIC)
        return;
    for (int i = 0; gelf_getdyn(elf_getdata(section, NULL), i, &entry); i++)
        if (entry.d_tag == DT_NEEDED)
            LIST_ADD(needed, elf_strptr(elf, header.sh_link, entry.d_un.d_val) ?: "");
}

// One that the system's libraries loaded for themselves never sees the user's data directly.
static bool is_users_concern(const char *path, const Names *needed) {
    return !has_prefix_among(path, system_folders, COUNT_OF(system_folders)) ||
           has_prefix_among(basename(path), needed->items, needed->count);
}

void symbols_add_unmarked(Symbols *symbols, const char *const *marks, Names *names) {
    Names needed = {0}, libraries = {0};
    LIST_EACH (module, &symbols->modules) {
        Names files = {0};
        bool marked = false;
        for (Elf_Scn *section = NULL; (section = elf_nextscn(module->elf, section));)
            marked |= survey_table(symbols, module->elf, section, marks, &files);
        for (Elf_Scn *section = NULL; marked && (section = elf_nextscn(module->elf, section));)
            add_needed(module->elf, section, &needed);
        if (marked)
            LIST_EACH (file, &files)
                add_name(symbols, *file, names);
        else
            LIST_ADD(&libraries, module->path);
        LIST_FREE(&files);
    }
    LIST_EACH (path, &libraries)
        if (is_users_concern(*path, &needed))
            add_name(symbols, *path, names);
    LIST_FREE(&needed);
    LIST_FREE(&libraries);
}
