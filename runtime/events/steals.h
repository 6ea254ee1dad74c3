// What a steal changes for a Cilk program, played on one thread: the thief has fresh reducer views
// and another worker number. Used only if the listener asks for it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// If the listener sets it, it hears of each look-up by a stolen strand. `key` is the leftmost view.
extern void (*steals_view_hook)(const void *key, size_t size, uintptr_t pc);

void steals_begin_region(void);
// Whatever runs next has been stolen.
void steals_steal(void);
void steals_end_region(void);

bool steals_in_region(void);
// The number, below `workers`, of the worker that runs this strand.
unsigned steals_worker(unsigned workers);
