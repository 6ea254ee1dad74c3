// Other tools' timings. A file is read into a table of text, and a rule says what its columns mean.
#pragma once

#include "lab/store/store.h"

typedef struct {
    // Set by the caller.
    Store *store;
    Failure *failure; // the store's
    const ImportRule *rule;

    json_int_t sweep;
    bool is_repeated; // that sweep held the same timings already
    size_t runs;
    Arguments notes; // on what was left out
    Arena arena;
} Import;

// Makes one sweep of all the files, or changes nothing. `-` is standard input.
bool import_files(Import *import, const Arguments *paths);
void import_free(Import *import);
