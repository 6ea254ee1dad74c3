// What the files that stand in for clang's libomp have in common.
#pragma once

#include "events/openmp/entry.h"

// Nearly every entry point begins with a source location and a thread's number. Few need either.
#define WHERE UNUSED const void *location, UNUSED int32_t thread
