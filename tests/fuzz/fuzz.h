// What a fuzz target is written with. All targets are in one program, and `--target=NAME` chooses.
// A target runs in an empty folder of its own, starts no process, and checks with `assert`.
#pragma once

#undef NDEBUG

#include "base/arguments.h"
#include "tools/json.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

typedef struct FuzzTarget {
    const char *name;
    void (*take)(Text *input);
    bool has_json;
    const char *sources; // patterns from src/; the strings in those files are its dictionary
    struct FuzzTarget *next;
} FuzzTarget;

// Starts a target's function. `input` fits its memory exactly, so that ASan sees a read just past
// its NUL. CMakeLists.txt looks for these lines, and `seeds` needs a function for each.
#define FUZZ_TARGET(name, ...)                                                                     \
    static void take_##name(Text *input);                                                          \
    static __attribute__((constructor)) void add_##name(void) {                                    \
        static FuzzTarget target = {#name, take_##name, __VA_ARGS__};                              \
        fuzz_add_target(&target);                                                                  \
    }                                                                                              \
    static void take_##name(Text *input)

void fuzz_add_target(FuzzTarget *target);

// Form feeds divide an input into parts. Those past the last are empty. It lasts for this input.
Text *fuzz_part(const Text *input, size_t index);
// An array of the lines that are JSON objects. It lasts for this input.
json_t *fuzz_json_lines(const Text *text);
// For whatever else should last as long.
Arena *fuzz_arena(void);
// Makes a file in the target's folder, and returns its full path.
const char *fuzz_write(const char *name, const Text *contents);
// Checks that a value can be written as JSON, and frees it.
void fuzz_expect_json(json_t *value);

// libFuzzer's interface, which replay.c calls too.
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
const FuzzTarget *fuzz_chosen_target(void);
