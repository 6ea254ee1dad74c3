// First steps that may let the search do more: a place of its own for an accumulator, and the
// splitting of a statement where it meets the element that it also reads.
#include "loops/auto/planner.h"
#include "loops/script.h"

#include <string.h>

enum {
    MOST_CUTS = 2
};

// It sets a scalar that a loop below it goes on with.
static bool starts_accumulator(const Nest *nest, const Statement *statement) {
    LIST_EACH (flow, &nest->flows)
        if (flow->from == statement && flow->to->depth > statement->depth && statement->depth &&
            !statement_write(statement)->subscript_count)
            return true;
    return false;
}

// A step that is refused changes nothing, and is left out.
static bool try_step(Route *route, const char *name, size_t piece) {
    size_t length = route->script.length;
    route_take(route, "%s(%s)", name,
               route_beta(route, piece, route->order.pieces.items[piece].depth + 1));
    if (!route->has_failed)
        return true;
    route->script.bytes[route->script.length = length] = '\0';
    route->has_failed = false;
    return false;
}

bool open_by_storage(Route *route, bool may_expand) {
    bool folds = false, expands = false;
    for (size_t i = 0; i < route->order.pieces.count; i++) {
        if (!starts_accumulator(route->order.nest, route->order.pieces.items[i].statement))
            continue;
        if (try_step(route, "fold", i))
            folds = true;
        else if (may_expand)
            expands |= try_step(route, "expand", i);
    }
    return may_expand ? expands : folds;
}

typedef struct {
    int inner, outer; // counters
} Cut;

static int only_counter(const Access *access, int position) {
    Slope slope = slope_of_subscript(access, position);
    int counter = -1;
    for (int i = 0; i < MOST_LOOPS; i++) {
        if (slope.by[i] && (counter >= 0 || slope.by[i] != 1))
            return -1;
        counter = slope.by[i] ? i : counter;
    }
    return counter;
}

static bool has_points(isl_set *points) {
    bool has = isl_set_is_empty(points) == isl_bool_false;
    isl_set_free(points);
    return has;
}

static bool straddles(const Statement *statement, Cut cut) {
    isl_map *points = isl_map_from_range(isl_set_copy(statement->domain));
    bool does = has_points(isl_map_range(isl_map_order_lt(isl_map_copy(points), isl_dim_out,
                                                          cut.inner, isl_dim_out, cut.outer))) &&
                has_points(isl_map_range(isl_map_order_gt(isl_map_copy(points), isl_dim_out,
                                                          cut.inner, isl_dim_out, cut.outer)));
    isl_map_free(points);
    return does;
}

// a[i][j] is written and a[i][k] is read, where k is the outer counter: they meet at j = k.
static int find_cuts(const Statement *statement, Cut *cuts) {
    int count = 0;
    LIST_EACH (read, &statement->accesses) {
        const Access *write = statement_write(statement);
        for (int i = 0; write->writes && !read->writes && read->array == write->array &&
                        i < write->subscript_count;
             i++) {
            Cut cut = {only_counter(write, i), only_counter(read, i)};
            if (cut.outer >= 0 && cut.inner > cut.outer && count < MOST_CUTS &&
                (!count || cuts[0].inner != cut.inner) && straddles(statement, cut))
                cuts[count++] = cut;
        }
    }
    return count;
}

// Into the points before the meeting, at it, and after it.
static void cut_piece(Route *route, size_t piece, Cut cut) {
    int factors[MOST_LOOPS] = {0}, length = route->order.pieces.items[piece].depth + 1;
    factors[cut.inner] = 1;
    factors[cut.outer] = -1;
    const char *list = beta_text(factors, cut.inner + 1, &route->order.nest->arena);
    for (int part = 0; part < 2; part++)
        route_take(route, "iss(%s, {%.*s||%d})", route_beta(route, piece + (size_t)part, length),
                   (int)strlen(list) - 2, list + 1, -part);
}

bool open_by_splitting(Route *route) {
    for (size_t i = 0; i < route->order.pieces.count; i++) {
        const Statement *statement = route->order.pieces.items[i].statement;
        Cut cuts[MOST_CUTS];
        int count = find_cuts(statement, cuts);
        for (int cut = 0; cut < count; cut++)
            for (size_t piece = i;
                 piece < route->order.pieces.count &&
                 route->order.pieces.items[piece].statement == statement && !route->has_failed;
                 piece += 3)
                cut_piece(route, piece, cuts[cut]);
        if (count)
            return true;
    }
    return false;
}
