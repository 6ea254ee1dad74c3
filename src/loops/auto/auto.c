// Searches after each opening, and keeps the fastest plan whose script proves legal.
#include "loops/auto/planner.h"

#include <math.h>

enum {
    ROUTE_BUDGET = 3,           // seconds
    SMALLEST_WORTH_TESTING = 8, // of a size, before the loops run
};

static const double least_gain = 1.15, least_cycles = 20000, opening_handicap = 1.1;

typedef enum {
    OPENING_NONE,
    OPENING_FOLD,
    OPENING_EXPAND,
    OPENING_SPLIT,
    OPENING_COUNT,
} Opening;

// A plan, and the order as written, ready to be estimated at other sizes.
typedef struct {
    Planner *planner;
    Order orders[2];
    Leeways leeways[2];
} Pair;

static Leeways leeways_of(const Planner *planner, const Order *order) {
    Judgement judgement = order_judge(order, 0);
    Leeways leeways = leeways_find(planner, order, &judgement, 0);
    judgement_free(&judgement);
    return leeways;
}

static bool is_size(const Parameter *parameter) {
    return !parameter->is_constant && parameter->likely > 1;
}

// With one size divided, or all if that is NULL.
static bool loses_at(Pair *pair, const Parameter *only, long divisor) {
    Planner *planner = pair->planner;
    Nest *nest = planner->nest;
    LIST(long) kept = {0};
    LIST_EACH (parameter, &nest->parameters) {
        LIST_ADD(&kept, parameter->likely);
        if (is_size(parameter) && (!only || parameter == only))
            parameter->likely = parameter->likely / divisor ?: 1;
    }
    planner->extents.count = 0;
    bool loses = estimate(planner, &pair->orders[0], &pair->leeways[0], 0, false) >
                 estimate(planner, &pair->orders[1], &pair->leeways[1], 0, true);
    for (size_t i = 0; i < kept.count; i++)
        nest->parameters.items[i].likely = kept.items[i];
    LIST_FREE(&kept);
    return loses;
}

// The least size, or sum of sizes, at which the plan still gains; 0 if it always does.
static long break_even(Pair *pair, const Parameter *only, long size) {
    for (long divisor = 2; size / divisor >= SMALLEST_WORTH_TESTING / 2; divisor *= 2)
        if (loses_at(pair, only, divisor))
            return size / (divisor / 2) * 3 / 4;
    return 0;
}

static void require_size(Route *route, const Parameter *only, long least) {
    Text factors = {0};
    LIST_EACH (parameter, &route->order.nest->parameters)
        text_print(&factors, "%d,", only ? parameter == only : is_size(parameter));
    route_take(route, "context([1,%s%ld])", text_string(&factors), -(long)fmin((double)least, 1e6));
    text_free(&factors);
}

// Below some size, starting the threads costs more than they save, and the original runs instead.
static void require_sizes(Planner *planner, Route *route, const Order *plan, const Order *start) {
    Pair pair = {planner,
                 {order_copy(plan), order_copy(start)},
                 {leeways_of(planner, plan), leeways_of(planner, start)}};
    long sum = 0, required = 0, least;
    planner->keeps_marks = true;
    LIST_EACH (parameter, &planner->nest->parameters) {
        sum += is_size(parameter) ? parameter->likely : 0;
        if (is_size(parameter) &&
            (least = break_even(&pair, parameter, parameter->likely)) >= SMALLEST_WORTH_TESTING) {
            require_size(route, parameter, least);
            required += least;
        }
    }
    if ((least = break_even(&pair, NULL, sum)) > 2 * required)
        require_size(route, NULL, least);
    for (int i = 0; i < 2; i++) {
        order_free(&pair.orders[i]);
        LIST_FREE(&pair.leeways[i]);
    }
}

static bool take_opening(Route *route, Opening opening) {
    if (opening == OPENING_SPLIT)
        return open_by_splitting(route) && !route->has_failed;
    return opening == OPENING_NONE || open_by_storage(route, opening == OPENING_EXPAND);
}

// `to_beat` is in cycles, and is lowered if a script is returned. The caller frees that.
static char *plan_after(Planner *planner, Opening opening, double *to_beat) {
    Nest *nest = planner->nest;
    Route route = {.order = order_as_written(nest)};
    nest_set_budget(nest, ROUTE_BUDGET);
    Choice choice = take_opening(&route, opening)
                        ? search(planner, &route.order, opening != OPENING_SPLIT)
                        : (Choice){.cycles = INFINITY};
    double cycles = choice.cycles * (opening == OPENING_NONE ? 1 : opening_handicap);
    route.has_failed = !(cycles < *to_beat);
    if (!route.has_failed) {
        Order start = order_as_written(nest);
        nest_set_budget(nest, ROUTE_BUDGET);
        route_follow(&route, &choice.order);
        if (!planner->leaning.keeps_order && !planner->leaning.stays_rolled)
            route_jam(&route);
        if (!route.has_failed && !planner->leaning.is_eager)
            require_sizes(planner, &route, &choice.order, &start);
        planner->ran_out |= nest_is_over_budget(nest);
        order_free(&start);
    }
    char *script =
        route.has_failed || nest_trouble(nest) ? NULL : string_copy(text_string(&route.script));
    *to_beat = script ? cycles : *to_beat;
    order_free(&choice.order);
    order_free(&route.order);
    text_free(&route.script);
    return script;
}

static double cycles_as_written(Nest *nest, Leaning leaning) {
    Planner planner = planner_new(nest, leaning);
    Order order = order_as_written(nest);
    nest_set_budget(nest, ROUTE_BUDGET);
    Leeways leeways = leeways_of(&planner, &order);
    double cycles = estimate(&planner, &order, &leeways, 0, true);
    LIST_FREE(&leeways);
    LIST_FREE(&planner.extents);
    order_free(&order);
    return cycles;
}

Suggestion auto_suggest(Nest *nest, Leaning leaning) {
    Suggestion suggestion = {.gain = 1};
    double written = cycles_as_written(nest, leaning),
           to_beat = leaning.is_eager ? written : written / least_gain;
    for (Opening opening = 0;
         opening < (leaning.keeps_order ? 1 : OPENING_COUNT) && written >= least_cycles;
         opening++) {
        // Storage steps change the model, so they get one of their own.
        bool changes_model = opening == OPENING_FOLD || opening == OPENING_EXPAND;
        if (changes_model && !nest->flows.count)
            continue;
        Planner planner = planner_new(changes_model ? nest_again(nest) : nest, leaning);
        char *script = !changes_model || nest_model(planner.nest)
                           ? plan_after(&planner, opening, &to_beat)
                           : NULL;
        if (script)
            suggestion = (Suggestion){arena_adopt(&nest->arena, script), written / to_beat,
                                      suggestion.ran_out};
        suggestion.ran_out |= planner.ran_out;
        LIST_FREE(&planner.extents);
        if (changes_model)
            nest_free(planner.nest);
    }
    return suggestion;
}
