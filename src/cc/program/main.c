// heddle-cc, heddle-c++ and heddle-fc: the driver alone, for builds that want a one-word compiler.
// Through a link with a compiler's name, such as `clang`, it stands in for that compiler.
#include "base/strings.h"
#include "cc/cc.h"
#include "cc/host.h"

#include <string.h>

int main(int count, char **arguments) {
    const char *name = basename(arguments[0]);
    bool is_fortran = strstr(name, "fortran") || strstr(name, "-fc") || *name == 'f';
    Compiler compiler = is_fortran           ? COMPILER_FORTRAN
                        : strstr(name, "++") ? COMPILER_CXX
                                             : COMPILER_C;
    if (!string_starts(name, "heddle"))
        host_prefer(compiler, name);
    return cc_main(compiler, count - 1, arguments + 1);
}
