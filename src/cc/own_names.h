// A program may have a `wait` or an `accept` of its own. The linker would send every other file's
// use of it to the race checker's wrapper of libc's.
#pragma once

#include "cc/driver.h"

// Has each such symbol that the assembly defines take the place of its wrapper, which is weak.
bool own_names_keep(Driver *driver, Text *assembly);
