// The code that one program ran: its pieces, their blocks, and the loops that those form.
#pragma once

#include "tools/profile/profile.h"

// Some instructions of one block, all from one source line and one inlined call.
typedef struct {
    Place place;
    uint64_t address, block_key; // 0 in a shared library
    uint64_t instructions;
    uint64_t runs[OVER_COUNT];
    bool forks; // it ends by starting a spawn or a parallel loop

    size_t order; // in the records
    size_t block;
    double cost; // of one run, in the profile's unit
} Piece;

typedef struct {
    uint64_t block_key, address;
} RawEdge;

typedef LIST(size_t) Indices;

typedef struct {
    size_t from, to;
    uint64_t runs[OVER_COUNT];
    bool is_known;
    bool is_back; // it starts another iteration of a loop
} Edge;

typedef struct {
    size_t first_piece, last_piece;
    Indices in, out; // edges
    size_t function; // the lowest block that is joined to it
    size_t loop;     // the innermost
} Block;

// Loop 0 is the whole program. A loop comes after its parent.
typedef struct {
    size_t parent;
    Indices blocks; // with those of its inner loops
    uint64_t entries[OVER_COUNT], iterations;
} CodeLoop;

typedef struct {
    LIST(Piece) pieces;
    LIST(RawEdge) raw_edges;

    // From code_find_blocks, which also sorts the pieces by address.
    LIST(Block) blocks;
    LIST(Edge) edges;
    // From code_find_loops.
    LIST(CodeLoop) loops;
} Code;

// Also finds how often each edge was taken, and each block's function.
void code_find_blocks(Code *code);
void code_find_loops(Code *code);
void profile_code_free(Code *code);

// The piece that holds an address, or NULL.
Piece *code_piece_at(const Code *code, uint64_t address);

static inline uint64_t code_runs(const Code *code, size_t block, Over over) {
    return code->pieces.items[code->blocks.items[block].first_piece].runs[over];
}
