// Wrappers of libc functions, which the linker's --wrap puts between the program and libc. The
// build finds each use of WRAP, and writes the list of options for `heddle cc`.
#pragma once

#include <stdint.h>

#define EXPORT __attribute__((visibility("default")))
#define RETURN_ADDRESS() ((uintptr_t)__builtin_return_address(0))

// It is weak, since the program may have a function of that name; see src/cc/own_names.h.
#define WRAP(result, name, ...)                                                                    \
    result __real_##name(__VA_ARGS__);                                                             \
    EXPORT __attribute__((weak)) result __wrap_##name(__VA_ARGS__);                                \
    result __wrap_##name(__VA_ARGS__)
