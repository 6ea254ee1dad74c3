// What the parts of `auto` share. They work on parts of an order: an Order with one branch's
// pieces.
#pragma once

#include "loops/auto.h"
#include "loops/dependences.h"
#include "loops/motion.h"

enum {
    CACHE_LEVELS = 3,
    MOST_PLANNED = 64, // pieces that are rearranged together
};

// A domain's size, at the likely values of the parameters.
typedef struct {
    const isl_set *domain;
    double trips[MOST_LOOPS], count;
} Extent;

typedef struct {
    Nest *nest;
    Leaning leaning;
    double caches[CACHE_LEVELS]; // the bytes that a core can count on
    LIST(Extent) extents;
    bool keeps_marks; // estimates leave each loop parallel or serial, as it is
    bool ran_out;
} Planner;

// What the dependences allow a piece.
typedef struct {
    bool is_free[MOST_DEPTH];
    double latency; // the cycles that an iteration of its innermost loop waits for the last
} Leeway;

typedef LIST(Leeway) Leeways;

// How much a piece does, by axis.
typedef struct {
    Motion motion;
    double count;
    double trips[MOST_DEPTH], tiled_trips[MOST_DEPTH], tiles[MOST_DEPTH];
    int band; // the first axis that is tiled; or its depth
} Load;

// load.c
Planner planner_new(Nest *nest, Leaning leaning);
Load piece_load(Planner *planner, const Piece *piece);
// traffic.c: the cycles that a piece waits for caches and memory.
double traffic_cycles(const Planner *planner, const Order *order, const Piece *piece,
                      const Load *load);
// cost.c
Leeways leeways_find(const Planner *planner, const Order *order, const Judgement *judgement,
                     int fixed);
// Also decides which of the loops below the `fixed` ones run in parallel.
double estimate(Planner *planner, Order *order, const Leeways *leeways, int fixed,
                bool is_in_parallel);

// forms.c. Depths count from 1.
Order order_part(const Order *order, Branch branch);
// Its branches at that depth follow those of the whole.
void order_append(Order *whole, const Order *part, int depth);
// The depth down to which each loop is its parent's only child.
int order_perfect_depth(const Order *order, int depth);
void order_move_axis(Order *order, int from, int to);
// Splits the loops at these depths as far as the dependences allow. Returns whether any was split.
bool order_distribute(Order *order, const Judgement *judgement, int first, int last);
// Joins a part's two loops at `first`, and their only children down to `last`.
void order_fuse(Order *order, int first, int last);
bool order_is_tiled(const Order *order);

// reschedule.c: isl's order for the loop at `depth` and all within it, as it was written.
bool order_reschedule(Order *order, const Judgement *judgement, int depth);

// search.c
typedef struct {
    Order order;
    double cycles;
} Choice;

Choice search(Planner *planner, const Order *order, bool may_reschedule);

// An order, and the script that gives it.
typedef struct {
    Order order;
    Text script;
    bool has_failed;
} Route;

// route.c
void route_take(Route *route, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *route_beta(Route *route, size_t piece, int length);
// Adds the steps that lead to a plan for the same pieces, with its tiles and its marks.
void route_follow(Route *route, const Order *plan);
// jam.c: adds the steps that keep sums in registers, wherever that is legal.
void route_jam(Route *route);
// reach.c: adds the steps that lead to an order with no plans in it.
void route_reach(Route *route, const Order *target);
const Piece *piece_in(const Order *order, const Piece *like);

// openings.c: steps that change the pieces themselves. Each returns whether it took any.
bool open_by_storage(Route *route, bool may_expand);
bool open_by_splitting(Route *route);
