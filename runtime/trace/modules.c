#include "trace/modules.h"

#include "trace/callers.h"
#include "trace/log.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_MODULES = 1024
};

typedef enum {
    OWNER_USER,
    OWNER_OPENMP,
    OWNER_TRACER, // a call that ended the user's function seems to come from the wrapper around
                  // that
} Owner;

typedef struct {
    uintptr_t start, size;
    Owner owner;
} Module;

// Added to only within dl_iterate_phdr, which holds the loader's lock.
static Module modules[MOST_MODULES];
static atomic_uint module_count;

static const Module *find_module(uintptr_t address) {
    for (unsigned i = 0, count = module_count; i < count; i++)
        if (address - modules[i].start < modules[i].size)
            return &modules[i];
    return NULL;
}

static Owner owner_of(const Module *module, const char *path) {
    static const char *const runtimes[] = {"libgomp", "libomp", "libiomp"};
    const char *slash = strrchr(path, '/');
    for (size_t i = 0; i < sizeof runtimes / sizeof *runtimes; i++) {
        const char *name = slash ? slash + 1 : path;
        if (strncmp(name, runtimes[i], strlen(runtimes[i])) == 0 &&
            strchr(".-5", name[strlen(runtimes[i])]))
            return OWNER_OPENMP;
    }
    return (uintptr_t)owner_of - module->start < module->size ? OWNER_TRACER : OWNER_USER;
}

static Module extent_of(const struct dl_phdr_info *info) {
    uintptr_t start = UINTPTR_MAX, end = 0;
    for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum;
         part++) {
        uintptr_t from = info->dlpi_addr + part->p_vaddr;
        if (part->p_type != PT_LOAD)
            continue;
        start = from < start ? from : start;
        end = from + part->p_memsz > end ? from + part->p_memsz : end;
    }
    return (Module){start, end - start, OWNER_USER};
}

static void announce(uintptr_t bias, const char *name) {
    char path[PATH_MAX];
    if (realpath(*name ? name : "/proc/self/exe", path))
        log_text(OP_MODULE, 0, "%lx %s", (unsigned long)bias, path);
}

static int add_module(struct dl_phdr_info *info, size_t size, void *unused) {
    (void)size, (void)unused;
    Module module = extent_of(info);
    if (find_module(module.start) || module_count == MOST_MODULES)
        return 0;
    module.owner = owner_of(&module, info->dlpi_name);
    if (module.owner == OWNER_USER)
        announce(info->dlpi_addr, info->dlpi_name);
    modules[module_count] = module;
    module_count++;
    return 0;
}

void modules_announce_all(void) {
    module_count = 0;
    dl_iterate_phdr(add_module, NULL);
}

// Another thread of the parent may have had the loader's lock, which the child then never gets.
void modules_announce_after_fork(void) {
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next) {
        const Module *module = find_module((uintptr_t)map->l_ld);
        if (module && module->owner == OWNER_USER)
            announce(map->l_addr, map->l_name);
    }
}

static Owner owner_at(const void *address) {
    const Module *module = find_module((uintptr_t)address);
    if (module)
        return module->owner;
    int saved_errno = errno;
    dl_iterate_phdr(add_module, NULL);
    errno = saved_errno;
    module = find_module((uintptr_t)address);
    return module ? module->owner : OWNER_TRACER;
}

uintptr_t modules_site_of(const void *address) {
    if (!shared || thread_log.is_muted)
        return 0;
    Owner owner = address ? owner_at(address) : OWNER_TRACER;
    return owner == OWNER_USER ? (uintptr_t)address : owner == OWNER_TRACER ? SITE_UNKNOWN : 0;
}

uintptr_t modules_user_site_of(const void *address, void *const *frame) {
    uintptr_t site = modules_site_of(address);
    const void *user = site == (uintptr_t)address ? callers_find_user(address, frame) : address;
    return user == address ? site : modules_site_of(user) ?: site;
}

// A plug-in's OpenMP runtime is not among the libraries that a search goes through.
void *modules_find_real(const char *name) {
    static const char *const runtimes[] = {"libgomp.so.1", "libomp.so.5", "libomp.so",
                                           "libiomp5.so"};
    int saved_errno = errno;
    void *real = NULL;
#if defined(__x86_64__)
    if (strncmp(name, "pthread_cond_", strlen("pthread_cond_")) == 0)
        real = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
#endif
    real = real ? real : dlsym(RTLD_NEXT, name);
    for (size_t i = 0; !real && i < sizeof runtimes / sizeof *runtimes; i++) {
        void *runtime = dlopen(runtimes[i], RTLD_LAZY | RTLD_NOLOAD);
        real = runtime ? dlsym(runtime, name) : NULL;
    }
    if (!real) {
        dprintf(STDERR_FILENO, "heddle: error: the tracer cannot find the real %s\n", name);
        abort();
    }
    errno = saved_errno;
    return real;
}
