// A variant's kit: the files that its build sees in place of the project's own. It is put together
// where the sweep starts, so a host needs neither git nor LLVM.
#pragma once

#include "project/config/config.h"
#include "project/mirror/tree.h"

typedef struct {
    const char *path; // from the root
    Text text;
    bool is_removed, is_executable;
} KitFile;

typedef struct {
    // Set by the caller.
    const Config *config;
    const Tree *tree; // of the project
    const Variant *variant;
    Failure *failure;

    Arena arena;
    LIST(KitFile) files;
    Arguments functions; // that were rewritten
    const char *commit;  // of a revision
} Kit;

bool kit_assemble(Kit *kit);
// {"files": [{"path", "bytes" or null, "executable"}], "functions", "commit"}
json_t *kit_to_json(const Kit *kit);
// Writes the files of that object into a folder, which must outlive the overlays.
bool kit_unpack(const json_t *kit, const char *folder, Overlays *overlays, Arena *arena,
                Failure *failure);
void kit_free(Kit *kit);

// For the steps of kit_assemble.

// The file as the variant has it so far. Returns false if it has none.
bool kit_read(const Kit *kit, const char *path, Text *text);
// Takes over the text. With none, the file is removed. The result is valid until the next.
KitFile *kit_put(Kit *kit, const char *path, Text *text);
bool kit_refuse(Kit *kit, Place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

bool kit_take_revision(Kit *kit);                   // revision.c
bool kit_replace(Kit *kit, Setting replacement);    // compose.c
bool kit_rewrite(Kit *kit, const Rewrite *rewrite); // rewrite.c

// Runs git in the project, and gives what it printed. The words end in NULL. (revision.c)
bool git_ask(const char *root, Text *answer, const char *const *words);
