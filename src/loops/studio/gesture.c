// Turns what the hands did into steps. A gesture is on a piece, or on the loop at depth `scope`
// around it, in the picture of the depths `x` and `y`.
#include "loops/auto/planner.h"
#include "loops/studio/studio.h"
#include "tools/json.h"

#include <math.h>
#include <string.h>

typedef struct {
    Route route;
    const json_t *gesture;
    size_t piece;
    int x, y, scope;
} Hand;

static int whole_number(double number) {
    return (int)fmax(-LARGEST_NUMBER, fmin(number, LARGEST_NUMBER));
}

static int field(const Hand *hand, const char *name) {
    return whole_number(json_get_number(hand->gesture, name));
}

static const Piece *held(const Hand *hand) {
    return &hand->route.order.pieces.items[hand->piece];
}

static Branch held_branch(const Hand *hand) {
    return order_branch(&hand->route.order, hand->piece,
                        hand->scope ? hand->scope : held(hand)->depth + 1);
}

// The shortest that names the same pieces.
static const char *held_beta(Hand *hand) {
    Branch branch = held_branch(hand), wider;
    while (branch.depth > 1 &&
           (wider = order_branch(&hand->route.order, hand->piece, branch.depth - 1)).first ==
               branch.first &&
           wider.end == branch.end)
        branch = wider;
    return route_beta(&hand->route, hand->piece, branch.depth);
}

// A part that has come back to the rest of its statement joins it again.
static void rejoin(Hand *hand) {
    const char *beta = route_beta(&hand->route, hand->piece, held(hand)->depth);
    Order trial = order_copy(&hand->route.order);
    if (!hand->scope && !json_array_size(json_object_get(hand->gesture, "cuts")) &&
        script_take(&trial, arena_format(&trial.nest->arena, "collapse(%s)", beta), 1, NULL,
                    &(ScriptFault){0}))
        route_take(&hand->route, "collapse(%s)", beta);
    order_free(&trial);
}

static void shift(Hand *hand) {
    if (field(hand, "dx"))
        route_take(&hand->route, "shift(%s, %d, [], %d)", held_beta(hand), hand->x,
                   -field(hand, "dx"));
    if (field(hand, "dy"))
        route_take(&hand->route, "shift(%s, %d, [], %d)", held_beta(hand), hand->y,
                   -field(hand, "dy"));
    rejoin(hand);
}

// x gains `factor` times y, or times the counter that was written at that depth.
static void skew(Hand *hand) {
    route_take(&hand->route, "%s(%s, %d, %d, %d)", json_get_text(hand->gesture, "kind"),
               held_beta(hand), hand->x, hand->y, -field(hand, "factor"));
}

static void grain(Hand *hand) {
    route_take(&hand->route, "grain(%s, %d, %d)", held_beta(hand), hand->x, field(hand, "factor"));
}

static void on_one_axis(Hand *hand) {
    route_take(&hand->route, "%s(%s, %d)", json_get_text(hand->gesture, "kind"), held_beta(hand),
               hand->x);
}

static void interchange(Hand *hand) {
    route_take(&hand->route, "interchange(%s, %d, %d)", held_beta(hand), hand->x, hand->y);
}

// It tiles the innermost loop that has both axes, with every statement in that. Tile loops go
// outermost.
static void tile(Hand *hand) {
    int outer = 1, deepest = field(hand, "dy") ? hand->y : hand->x;
    Branch loop = order_branch(&hand->route.order, hand->piece, deepest);
    while (outer < hand->x && (held(hand)->axes[outer - 1].is_tile ||
                               order_branch(&hand->route.order, hand->piece, outer).end -
                                       order_branch(&hand->route.order, hand->piece, outer).first !=
                                   loop.end - loop.first))
        outer++;
    hand->scope = deepest;
    const char *beta = held_beta(hand);
    const char *names[MOST_DEPTH];
    int depth = held(hand)->depth, added = 0;
    for (int axis = 0; axis < depth; axis++)
        names[axis] = held(hand)->axes[axis].name;
    for (int side = 0; side < 2; side++) {
        int size = field(hand, side ? "dy" : "dx"), at = (side ? hand->y : hand->x) + added;
        if (size)
            route_take(&hand->route, "tile(%s, %d, %d, %d)", beta, at, outer + added++, size);
    }
    // `tile` swaps the loops that it passes, and those are put back.
    for (int axis = outer - 1; axis < depth && !hand->route.has_failed; axis++)
        for (int other = axis + 1; other < depth; other++)
            if (held(hand)->axes[other + added].name == names[axis] &&
                held(hand)->axes[axis + added].name != names[axis])
                route_take(&hand->route, "interchange(%s, %d, %d)", beta, axis + added + 1,
                           other + added + 1);
}

// It comes to share `depth` loops with the piece `beside`, and to stand next to that one within
// them.
static void move(Hand *hand) {
    const Order *order = &hand->route.order;
    Branch moved = held_branch(hand);
    size_t beside = (size_t)field(hand, "beside");
    int depth = field(hand, "depth");
    if (beside >= order->pieces.count || depth < 0 || depth > order->pieces.items[beside].depth)
        return;
    Order target = order_copy(order);
    LIST_EACH (piece, &target.pieces)
        for (int i = 0; i <= piece->depth; i++)
            piece->beta[i] = 2 * MOST_PIECES * (piece->beta[i] + 1);
    Piece anchor = target.pieces.items[beside];
    EACH_PIECE (piece, &target, moved) {
        int shared = depth < piece->depth ? depth : piece->depth,
            rank = piece->beta[shared] / (2 * MOST_PIECES);
        memcpy(piece->beta, anchor.beta, (size_t)shared * sizeof(int));
        piece->beta[shared] = anchor.beta[shared] + rank -
                              (json_get_flag(hand->gesture, "is_after") ? 0 : MOST_PIECES);
    }
    order_settle(&target);
    Piece own = *held(hand);
    route_reach(&hand->route, &target);
    hand->piece = (size_t)(piece_in(order, &own) - order->pieces.items);
    order_free(&target);
    rejoin(hand);
}

// Each cut is [a, b, c], for the points with a x + b y + c >= 0. The hand is left holding those.
static void cut(Hand *hand) {
    JSON_EACH (side, json_object_get(hand->gesture, "cuts")) {
        int factors[MOST_DEPTH + 1] = {0}, count = hand->y ? hand->y : hand->x;
        factors[hand->x] = whole_number(json_number_value(json_array_get(side, 0)));
        factors[hand->y] = whole_number(json_number_value(json_array_get(side, 1)));
        const char *list = beta_text(factors + 1, count, &hand->route.order.nest->arena);
        route_take(&hand->route, "iss(%s, {%.*s|||%d})",
                   route_beta(&hand->route, hand->piece, held(hand)->depth + 1),
                   (int)strlen(list) - 2, list + 1,
                   whole_number(json_number_value(json_array_get(side, 2))));
        hand->piece += !hand->route.has_failed;
        hand->scope = 0;
    }
}

static const struct {
    const char *name;
    void (*take)(Hand *hand);
} kinds[] = {{"shift", shift},
             {"skew", skew},
             {"reshape", skew},
             {"grain", grain},
             {"densify", on_one_axis},
             {"reverse", on_one_axis},
             {"interchange", interchange},
             {"tile", tile},
             {"move", move},
             {"collapse", rejoin}};

const char *gesture_take(Order *order, const json_t *gesture) {
    Hand hand = {{.order = order_copy(order)}, .gesture = gesture};
    hand = (Hand){hand.route,        gesture,           (size_t)field(&hand, "piece"),
                  field(&hand, "x"), field(&hand, "y"), field(&hand, "scope")};
    int depth = hand.piece < order->pieces.count ? held(&hand)->depth : -1;
    bool is_sound = hand.x >= 0 && hand.x <= depth && hand.y >= 0 && hand.y <= depth &&
                    hand.scope >= 0 && hand.scope <= depth;
    for (size_t i = 0; i < COUNT_OF(kinds) && is_sound; i++) {
        if (!json_says(gesture, "kind", kinds[i].name))
            continue;
        cut(&hand);
        if (!hand.route.has_failed)
            kinds[i].take(&hand);
    }
    const char *steps = arena_adopt_text(&order->nest->arena, &hand.route.script);
    steps = hand.route.has_failed ? NULL : steps;
    order_free(steps ? order : &hand.route.order);
    *order = steps ? hand.route.order : *order;
    return steps;
}
