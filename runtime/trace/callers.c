// Tells the library's functions by their symbols, which are read once for each address.
#include "trace/callers.h"

#include "trace/log.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unwind.h>

enum {
    KNOWN_ADDRESSES = 1 << 12,
    MOST_FRAMES = 32,
    FLAGS_SHIFT = 56, // no address of code has these bits
};

typedef enum {
    CODE_LIBRARY = 1,
    CODE_WAITS = 2,   // it is a lock or a wait, so none of the user's code is inlined in it
    CODE_THREADS = 4, // it starts, joins or awaits a thread
    CODE_HAS_FRAME = 8,
} CodeFlags;

typedef struct {
    const void *address;
    CodeFlags passed;
    unsigned frames;
    bool has_begun;
} Walk;

// Each is an address, with its flags.
static _Atomic uint64_t known[KNOWN_ADDRESSES];

// The name of the class or function that follows a prefix.
static bool first_name_has(const char *name, const char *word) {
    size_t length = 0;
    for (; *name >= '0' && *name <= '9'; name++)
        length = 10 * length + (size_t)(*name - '0');
    return memmem(name, strnlen(name, length), word, strlen(word));
}

static CodeFlags classify_name(const char *symbol) {
    static const char *const prefixes[] = {"_ZNSt3_V2", "_ZNSt", "_ZNKSt", "_ZSt", "_ZN9__gnu_cxx"};
    static const char *const waits[] = {"mutex", "lock", "condition_variable", "condvar"};
    if (strncmp(symbol, "_ZL", 3) == 0 && first_name_has(symbol + 3, "__gthread"))
        return CODE_LIBRARY | CODE_WAITS;
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (strncmp(symbol, prefixes[i], strlen(prefixes[i])) != 0)
            continue;
        const char *name = symbol + strlen(prefixes[i]);
        name += *name == 'L';
        if (strncmp(name, "6thread4join", 12) == 0 || strncmp(name, "6thread15_M_start", 17) == 0)
            return CODE_LIBRARY | CODE_THREADS;
        for (size_t j = 0; j < sizeof waits / sizeof *waits; j++)
            if (first_name_has(name, waits[j]))
                return CODE_LIBRARY | CODE_WAITS;
        return CODE_LIBRARY;
    }
    return 0;
}

// Unoptimised code has a frame pointer, which is far quicker to follow than the unwinder.
static bool keeps_frame(const char *function) {
#if defined(__x86_64__)
    static const char landing[] = "\xf3\x0f\x1e\xfa", prologue[] = "\x55\x48\x89\xe5";
    function += memcmp(function, landing, 4) == 0 ? 4 : 0;
    return memcmp(function, prologue, 4) == 0;
#else
    (void)function;
    return false;
#endif
}

static CodeFlags classify_in_file(const char *file, size_t size, uintptr_t bias,
                                  uintptr_t address) {
    const ElfW(Ehdr) *header = (const void *)file;
    if (size < sizeof *header || header->e_shoff + header->e_shnum * sizeof(ElfW(Shdr)) > size)
        return 0;
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    for (const ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB && table->sh_type != SHT_DYNSYM)
            continue;
        const ElfW(Sym) *symbols = (const void *)(file + table->sh_offset);
        const char *names = file + sections[table->sh_link].sh_offset;
        for (const ElfW(Sym) *at = symbols; at < symbols + table->sh_size / sizeof *at; at++) {
            if (ELF64_ST_TYPE(at->st_info) != STT_FUNC ||
                address - bias - at->st_value >= at->st_size)
                continue;
            CodeFlags flags = classify_name(names + at->st_name);
            return flags && keeps_frame((const char *)(bias + at->st_value))
                       ? flags | CODE_HAS_FRAME
                       : flags;
        }
    }
    return 0;
}

// dladdr would take a lock that is held while a library's constructors run.
static int classify_in_module(struct dl_phdr_info *module, size_t size, void *given) {
    (void)size;
    uint64_t *entry = given;
    bool holds = false;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum;
         part++)
        holds |=
            part->p_type == PT_LOAD && *entry - module->dlpi_addr - part->p_vaddr < part->p_memsz;
    if (!holds)
        return 0;
    struct stat status = {0};
    int file =
        open(*module->dlpi_name ? module->dlpi_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 1;
    fstat(file, &status);
    size_t length = (size_t)status.st_size;
    char *bytes = mmap(NULL, length, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED)
        return 1;
    *entry |= (uint64_t)classify_in_file(bytes, length, module->dlpi_addr, *entry - 1)
              << FLAGS_SHIFT;
    munmap(bytes, length);
    return 1;
}

static CodeFlags classify(const void *address) {
    enum {
        WAYS = 4
    };
    size_t first = (uintptr_t)address * 0x9e3779b97f4a7c15U >> 40, way = 0;
    uint64_t entry;
    for (; (entry = known[(first + way) % KNOWN_ADDRESSES]) && way < WAYS; way++)
        if ((entry & ((1ULL << FLAGS_SHIFT) - 1)) == (uintptr_t)address)
            return (CodeFlags)(entry >> FLAGS_SHIFT);
    int saved_errno = errno, cancellation;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    entry = (uintptr_t)address;
    dl_iterate_phdr(classify_in_module, &entry);
    known[(first + way % WAYS) % KNOWN_ADDRESSES] = entry;
    pthread_setcancelstate(cancellation, NULL);
    errno = saved_errno;
    return (CodeFlags)(entry >> FLAGS_SHIFT);
}

// A thread is also started by containers and std::async.
static bool should_pass(Walk *walk, CodeFlags flags) {
    walk->passed |= flags;
    return flags & (walk->passed & CODE_THREADS ? CODE_LIBRARY : CODE_WAITS);
}

static __typeof__(&_Unwind_Backtrace) unwind;
static __typeof__(&_Unwind_GetIP) address_of_frame;

// Only a program that has the C++ library has these, and only it needs them. Looking later could
// wait for the loader's lock.
__attribute__((constructor)) static void find_unwinder(void) {
    unwind = (__typeof__(unwind))dlsym(RTLD_DEFAULT, "_Unwind_Backtrace");
    address_of_frame = (__typeof__(address_of_frame))dlsym(RTLD_DEFAULT, "_Unwind_GetIP");
    dlerror();
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *given) {
    Walk *walk = given;
    const void *address = (const void *)address_of_frame(context);
    walk->has_begun |= address == walk->address;
    if (!address || ++walk->frames > MOST_FRAMES)
        return _URC_END_OF_STACK;
    if (!walk->has_begun)
        return _URC_NO_REASON;
    walk->address = address;
    return should_pass(walk, classify(address)) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

const void *callers_find_user(const void *address, void *const *frame) {
    if (!unwind || !address_of_frame)
        return address;
    Walk walk = {.address = address};
    for (CodeFlags flags; should_pass(&walk, flags = classify(walk.address));) {
        if (!frame || !(flags & CODE_HAS_FRAME)) {
            thread_log.is_muted = true; // the unwinder may take a lock
            unwind(visit_frame, &walk);
            thread_log.is_muted = false;
            break;
        }
        frame = frame[0];
        walk.address = frame[1];
    }
    return walk.address;
}
