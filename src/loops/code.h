// Writes an order as C, in the place of its nest.
#pragma once

#include "loops/dependences.h"

typedef enum {
    PARALLEL_OMP,
    PARALLEL_CILK,
    PARALLEL_NONE,
} Parallelism;

// "omp", "cilk" or "none"
bool parallelism_from_name(const char *name, Parallelism *parallelism);

typedef struct {
    unsigned line; // of the code, from 0
    int statement;
} CodeLine;

typedef struct {
    Span replaced;
    Text text; // its lines end in \n
    LIST(CodeLine) lines;
    int parallel_loops;
    bool has_fallback;
} Code;

typedef LIST(Code) Codes;

// The order is legal. Returns NULL, or why it cannot be written.
const char *code_write(const Order *order, const Judgement *judgement, Parallelism parallelism,
                       Code *code);
void code_free(Code *code);
// The file with each code in its place. They are in the file's order.
Text codes_splice(const CFile *file, const Codes *codes, Parallelism parallelism);
