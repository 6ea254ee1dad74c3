#include "cc/host.h"

#include "base/diagnostic_print.h"
#include "base/process.h"

#include <string.h>
#include <sys/stat.h>

// Lists, a line each, the hosts that the heddle processes above this one have called.
static const char callers_variable[] = "HEDDLE_CALLED_HOSTS";

static const struct {
    const char *variable, *language, *defaults[3];
} compilers[] = {
    [COMPILER_C] = {"HEDDLE_CC", "C", {"cc", "gcc", "clang"}},
    [COMPILER_CXX] = {"HEDDLE_CXX", "C++", {"c++", "g++", "clang++"}},
    [COMPILER_FORTRAN] = {"HEDDLE_FC", "Fortran", {"gfortran", "f95", "f77"}},
};

static bool is_heddle(const char *path) {
    struct stat own, other;
    return stat("/proc/self/exe", &own) == 0 && stat(path, &other) == 0 &&
           own.st_dev == other.st_dev && own.st_ino == other.st_ino;
}

static bool leads_back_here(const char *path) {
    const char *callers = getenv(callers_variable);
    char *line = string_format("\n%s\n", path);
    bool called = callers && strstr(callers, line);
    free(line);
    return called || is_heddle(path);
}

static bool is_real_host(const char *path) {
    return !leads_back_here(path);
}

static void note_as_called(const char *path, Arena *arena) {
    const char *callers = getenv(callers_variable);
    setenv(callers_variable, arena_format(arena, "%s%s\n", callers ? callers : "\n", path), 1);
}

static HostFamily family_by_name(const char *path) {
    const char *name = path ? basename(path) : "";
    if (strstr(name, "clang"))
        return HOST_CLANG;
    return strstr(name, "gcc") || strstr(name, "g++") || strstr(name, "gfortran") ? HOST_GCC
                                                                                  : HOST_UNKNOWN;
}

// `cc` is usually a link to the real name, and a launcher such as ccache comes before it.
static HostFamily guess_family(const Arguments *command) {
    char *target = realpath(command->items[0], NULL);
    HostFamily family = family_by_name(target);
    free(target);
    for (size_t i = 0; !family && i < command->count && command->items[i][0] != '-'; i++)
        family = family_by_name(command->items[i]);
    return family;
}

// Replaces the command's first word with its path.
static bool locate(Host *host, Arena *arena) {
    char *path = process_find_program_where(host->command.items[0], is_real_host);
    if (!path)
        return false;
    host->command.items[0] = arena_string(arena, path);
    host->family = guess_family(&host->command);
    note_as_called(path, arena);
    free(path);
    return true;
}

static bool is_installed(const char *name) {
    char *path = process_find_program(name);
    bool found = path != NULL;
    free(path);
    return found;
}

// If the user's choice was a wrapper, it is that which has now asked for this name.
void host_prefer(Compiler compiler, const char *name) {
    const char *variable = compilers[compiler].variable, *chosen = getenv(variable);
    if (!chosen || !*chosen || getenv(callers_variable))
        setenv(variable, name, 1);
}

bool host_find(Host *host, Compiler compiler, Arena *arena) {
    const char *variable = compilers[compiler].variable, *chosen = getenv(variable);
    host->nested = getenv(callers_variable) != NULL;
    if (chosen && strchr(chosen, '/') && is_installed(chosen))
        LIST_ADD(&host->command, chosen); // one path, even if it has spaces
    else if (chosen)
        arguments_split(&host->command, chosen, arena);
    if (host->command.count && locate(host, arena))
        return true;
    if (host->command.count && !is_installed(host->command.items[0])) {
        print_error("cannot find '%s', which %s names", host->command.items[0], variable);
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(compilers[compiler].defaults); i++) {
        host->command.count = 0;
        LIST_ADD(&host->command, compilers[compiler].defaults[i]);
        if (locate(host, arena))
            return true;
    }
    print_error("found no %s compiler; install %s, or name one in %s", compilers[compiler].language,
                compiler == COMPILER_FORTRAN ? "gfortran" : "gcc or clang", variable);
    return false;
}

void host_free(Host *host) {
    LIST_FREE(&host->command);
    text_free(&host->macros);
}

// Returns the start of the macro's value, or NULL.
static const char *find_macro(Host *host, const char *macro) {
    if (!host->macros.bytes) {
        Arguments command = {0};
        arguments_add_all(&command, &host->command);
        ARGUMENTS_ADD(&command, "-dM", "-E", "-x", "c", "/dev/null");
        Process probe;
        process_start(&probe, &command,
                      (ProcessOptions){.capture_output = true, .capture_errors = true});
        process_wait(&probe);
        text_add(&host->macros, text_string(&probe.output));
        process_free(&probe);
        LIST_FREE(&command);
    }
    char *definition = string_format("#define %s ", macro);
    const char *found = strstr(text_string(&host->macros), definition);
    const char *value = found ? found + strlen(definition) : NULL;
    free(definition);
    return value;
}

bool host_predefines(Host *host, const char *macro) {
    return find_macro(host, macro) != NULL;
}

bool host_is_clang(Host *host) {
    if (host->family == HOST_UNKNOWN)
        host->family = host_predefines(host, "__clang__") ? HOST_CLANG : HOST_GCC;
    return host->family == HOST_CLANG;
}

unsigned host_major_version(Host *host) {
    const char *value = find_macro(host, host_is_clang(host) ? "__clang_major__" : "__GNUC__");
    return value ? (unsigned)strtoul(value, NULL, 10) : 0;
}
