// Finds the OpenMP entry points that the program takes from the real runtime because none is
// defined here. That runtime knows nothing of these teams, so unless the call is one that does not
// care, the listener is told that the run proves nothing.
#include "events/events.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <link.h>
#include <string.h>

typedef struct {
    const ElfW(Sym) * symbols;
    const char *names;
} Symbols;

static bool matches(const char *name, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (name[0] == (*patterns)[0] && fnmatch(*patterns, name, 0) == 0)
            return true;
    return false;
}

static bool needs_teams(const char *name) {
    static const char *const openmp[] = {"GOMP_*", "__kmpc_*", "omp_*", "GOACC_*", "__tgt_*", NULL};
    static const char *const harmless[] = {"omp_*alloc*",
                                           "omp_free",
                                           "omp_*affinity*",
                                           "omp_*_default_device*",
                                           "omp_target_*",
                                           "omp_display_*",
                                           "omp_get_*place*",
                                           "omp_pause_resource*",
                                           "GOMP_*alloc",
                                           "GOMP_free",
                                           "GOMP_warning",
                                           "GOMP_error",
                                           "GOMP_offload_*",
                                           "GOMP_PLUGIN_*",
                                           NULL};
    return matches(name, openmp) && !matches(name, harmless);
}

// A library may well have names of its own that begin with omp_.
static bool comes_from_runtime(const char *name) {
    static const char *const runtimes[] = {"libgomp*", "libomp*", "libiomp*", NULL};
    Dl_info found;
    const void *address = dlsym(RTLD_DEFAULT, name);
    return address && dladdr(address, &found) && matches(basename(found.dli_fname), runtimes);
}

static void check_relocations(Symbols table, const ElfW(Rela) * relocations, size_t size) {
    for (size_t i = 0; relocations && table.symbols && i < size / sizeof *relocations; i++) {
        const ElfW(Sym) *symbol = &table.symbols[ELF64_R_SYM(relocations[i].r_info)];
        const char *name = table.names + symbol->st_name;
        if (symbol->st_shndx == SHN_UNDEF && needs_teams(name) && comes_from_runtime(name))
            on_unfollowed(name);
    }
}

static ElfW(Xword) number_of(const struct link_map *object, ElfW(Sxword) tag) {
    for (const ElfW(Dyn) *entry = object->l_ld; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

// The loader has made these addresses absolute, except where it could not write to them.
static const void *table_of(const struct link_map *object, ElfW(Sxword) tag) {
    ElfW(Addr) address = number_of(object, tag);
    return (const void *)(address && address < object->l_addr ? address + object->l_addr : address);
}

__attribute__((constructor)) static void check_imports(void) {
    for (const struct link_map *object = _r_debug.r_map; object; object = object->l_next) {
        Symbols table = {table_of(object, DT_SYMTAB), table_of(object, DT_STRTAB)};
        check_relocations(table, table_of(object, DT_JMPREL), number_of(object, DT_PLTRELSZ));
        check_relocations(table, table_of(object, DT_RELA), number_of(object, DT_RELASZ));
    }
}
