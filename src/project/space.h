// The room that Heddle takes in a project's private folder, and how it is given back.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The bytes on disk under a folder, but for what is the user's own work: the lab's results, and the
// files that a copy to another machine has replaced.
uint64_t space_used(const char *folder);
// Empties the mirrors that no run is using, until the folder takes at most `most` bytes. Returns
// whether it does.
bool space_trim(const char *folder, uint64_t most);
// Removes all that can be made again. Returns the number of mirrors that it left, as they are in
// use.
unsigned space_clean(const char *folder);
