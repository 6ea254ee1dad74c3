// A compiler's command line, understood: its options and inputs in order, and what it asks for.
#pragma once

#include "base/arguments.h"
#include "cc/cc.h"
#include "cc/instrument.h"
#include "cc/option_table.h"

// Where the work stops. The earliest that is asked for wins.
typedef enum {
    STAGE_QUERY,
    STAGE_PREPROCESS,
    STAGE_SYNTAX,
    STAGE_ASSEMBLY,
    STAGE_OBJECT,
    STAGE_LINK,
} Stage;

typedef enum {
    LANGUAGE_OTHER, // the host's affair: objects, archives, assembly
    LANGUAGE_HEADER,
    LANGUAGE_C,
    LANGUAGE_CILK5,
    LANGUAGE_CXX,
    LANGUAGE_FORTRAN,
} Language;

typedef struct {
    const char *path;          // "-" is standard input
    const char *host_language; // for -x; NULL if the suffix tells the host
    Language language;
    bool preprocessed;
    const char *const *options; // what the host needs for this one, ending in NULL; or NULL
} Input;

typedef struct {
    Option option;
    const char *words[2]; // as written; the second may be NULL
    Input input;          // if the role is ROLE_INPUT
} Item;

typedef struct {
    LIST(Item) items;
    Stage stage;
    const char *output;     // or NULL
    const Instrument *tool; // or NULL
    bool serial;
} Invocation;

// Returns false, having said why, if the command cannot be carried out.
bool invocation_parse(Invocation *invocation, Compiler compiler, const Arguments *words,
                      Arena *arena);
void invocation_free(Invocation *invocation);

// The last option of that name, or NULL.
const Option *invocation_find(const Invocation *invocation, const char *name);
// What follows `prefix` in the last option that starts with it, or NULL.
const char *invocation_find_prefix(const Invocation *invocation, const char *prefix);
// By the last of -fopenmp and -fno-openmp.
bool invocation_has_openmp(const Invocation *invocation);
// Whether OpenMP is turned on, and the tool wants its constructs marked.
bool invocation_marks_openmp(const Invocation *invocation);
// Adds, in order, the items that have one of these roles.
void invocation_add_items(const Invocation *invocation, unsigned roles, Arguments *command);

// Whether it might hold Cilk, or need a tool's marks.
bool input_is_source(const Input *input);
// For a command with no other input.
void input_add(const Input *input, Arguments *command);
// Whether a tool takes the place of the scheduler.
bool invocation_wants_events(const Invocation *invocation);
