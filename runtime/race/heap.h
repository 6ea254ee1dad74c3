// The program's heap blocks and mappings.
#pragma once

#include "race/shadow.h"

// Returns the block or mapping that holds an address. Slow.
Block heap_find(uintptr_t address);
// Whether a task, or any thread but the first, has allocated by this path.
bool heap_is_parallel(Path allocation);
// Charges a block that libc has just allocated to the program's call at `pc`.
void heap_attribute(void *block, uintptr_t pc);
