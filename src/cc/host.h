// The host: the user's own gcc or clang, which does all but the translation of Cilk.
#pragma once

#include "base/arguments.h"
#include "cc/cc.h"

#include <stdbool.h>

typedef enum {
    HOST_UNKNOWN,
    HOST_GCC,
    HOST_CLANG,
} HostFamily;

typedef struct {
    Arguments command; // such as `ccache gcc -m64`
    HostFamily family; // as far as its name tells
    Text macros;       // what it predefines, once it has been asked
    bool nested;       // an earlier choice of host was a wrapper, which has called us again
} Host;

// Makes `name` the host, unless the user has chosen another.
void host_prefer(Compiler compiler, const char *name);
// Returns false, having said why, if there is none.
bool host_find(Host *host, Compiler compiler, Arena *arena);
void host_free(Host *host);

// Costs nothing if the compiler's name tells; otherwise as below.
bool host_is_clang(Host *host);
// The first such question costs one run of the preprocessor.
unsigned host_major_version(Host *host);
bool host_predefines(Host *host, const char *macro);
