// When each instance runs, as a tree of loops. A loop is named by the beta that its pieces begin
// with.
#pragma once

#include "loops/nest.h"

enum {
    MOST_PIECES = 1000
};

// How `auto` means to tile a loop, before it writes that as steps.
typedef struct {
    isl_aff *along;
    int size;                   // 0 if it is not to be tiled
    int rank;                   // its tile loop's place among those of its band
    bool is_free, is_wavefront; // of the tile loop; a wavefront frees the next
    bool is_parallel;
} TilePlan;

typedef struct {
    isl_aff *value; // of the statement's counters and the parameters
    const char *name;
    bool is_tile, is_serial; // the last: it is not to be marked as parallel
    TilePlan plan;
} Axis;

// A statement, or a part of its instances.
typedef struct {
    const Statement *statement;
    isl_set *domain;
    int depth, beta[MOST_DEPTH + 1];
    Axis axes[MOST_DEPTH];
} Piece;

// Its pieces are sorted by their betas, which leave no gaps. Its isl objects belong to the nest.
typedef struct {
    Nest *nest;
    LIST(Piece) pieces;
    isl_set *context; // of the parameters
} Order;

// The pieces from `first` up to `end`, whose betas agree in `depth` entries.
typedef struct {
    size_t first, end;
    int depth;
} Branch;

Order order_as_written(Nest *nest);
Order order_copy(const Order *order);
// Sorts the pieces, and closes the gaps between betas.
void order_settle(Order *order);
void order_free(Order *order);

Branch order_root(const Order *order);
Branch order_branch(const Order *order, size_t piece, int depth);
bool branch_is_loop(const Order *order, Branch branch);
bool branch_is_innermost(const Order *order, Branch loop);
// No step has said that it is to stay serial.
bool loop_may_be_marked(const Order *order, Branch loop);
// How many loops two pieces share.
int pieces_shared_depth(const Piece *one, const Piece *other);
// "[0,1]"
const char *beta_text(const int *beta, int length, Arena *arena);

#define EACH_BRANCH(branch, order, parent)                                                         \
    for (Branch branch = order_branch(order, (parent).first, (parent).depth + 1);                  \
         branch.first < (parent).end;                                                              \
         branch = order_branch(order, branch.end, (parent).depth + 1))
#define EACH_PIECE(piece, order, branch)                                                           \
    for (Piece *piece = (order)->pieces.items + (branch).first;                                    \
         piece < (order)->pieces.items + (branch).end; piece++)

// From its instances to beta[0], the first axis, beta[1] and so on, with zeros up to `depth` axes.
isl_map *piece_times(const Piece *piece, int depth);
bool order_runs_each_once(const Order *order);
int order_depth(const Order *order);
long aff_coefficient(isl_aff *aff, enum isl_dim_type type, int position);
long aff_constant(isl_aff *aff);
