// The machine's caches, and how many times each loop goes round.
#include "loops/auto/planner.h"

#include "project/limits.h"

#include <isl/ilp.h>
#include <math.h>
#include <unistd.h>

// Beyond the first level, a line's set depends on where the kernel put its page, so conflicts start
// long before a cache is full.
Planner planner_new(Nest *nest, Leaning leaning) {
    static const struct {
        int name;
        double usual, share, most;
    } levels[CACHE_LEVELS] = {{_SC_LEVEL1_DCACHE_SIZE, 32 << 10, 0.9, 1 << 20},
                              {_SC_LEVEL2_CACHE_SIZE, 512 << 10, 0.4, 4 << 20},
                              {_SC_LEVEL3_CACHE_SIZE, 16 << 20, 0.5, 16 << 20}};
    Planner planner = {nest, .leaning = leaning};
    if (!leaning.cores)
        planner.leaning.cores = limits_own_cores() < 2 ? 2 : limits_own_cores();
    for (int i = 0; i < CACHE_LEVELS; i++)
        planner.caches[i] =
            fmin(levels[i].most,
                 levels[i].share * (sysconf(levels[i].name) > 0 ? (double)sysconf(levels[i].name)
                                                                : levels[i].usual));
    return planner;
}

static double take_real(isl_val *value) {
    double real = isl_val_is_rat(value) == isl_bool_true ? isl_val_get_d(value) : NAN;
    isl_val_free(value);
    return real;
}

// Each loop is measured in the middle of those around it.
static Extent measure(const Nest *nest, const Piece *piece) {
    Extent extent = {piece->domain, .count = 1};
    isl_set *points = isl_set_remove_divs(isl_set_project_out_all_params(
        isl_set_intersect_params(isl_set_copy(piece->domain), nest_likely(nest))));
    for (int i = 0; i < piece->statement->depth; i++) {
        double low = take_real(isl_set_dim_min_val(isl_set_copy(points), i)),
               high = take_real(isl_set_dim_max_val(isl_set_copy(points), i));
        bool is_known = high >= low;
        extent.trips[i] =
            is_known ? floor((high - low) / fabs((double)piece->statement->loops[i]->step)) + 1 : 1;
        extent.count *= is_known ? extent.trips[i] : !i ? 0 : 1;
        points = isl_set_fix_val(
            points, isl_dim_set, (unsigned)i,
            isl_val_int_from_si(nest->isl, is_known ? (long)((low + high) / 2) : 0));
    }
    isl_set_free(points);
    return extent;
}

static Extent extent_of(Planner *planner, const Piece *piece) {
    LIST_EACH (extent, &planner->extents)
        if (extent->domain == piece->domain)
            return *extent;
    LIST_ADD(&planner->extents, measure(planner->nest, piece));
    return planner->extents.items[planner->extents.count - 1];
}

// A loop that two sides of a tile cut short crosses it diagonally.
static void fit_in_tile(const Piece *piece, const Extent *extent, Load *load) {
    int cuts[MOST_DEPTH] = {0};
    for (int side = load->band; side < piece->depth && piece->axes[side].plan.size; side++) {
        const TilePlan *plan = &piece->axes[side].plan;
        Slope slope = slope_of(plan->along);
        for (int i = 0; i < piece->statement->depth; i++)
            load->tiles[side] =
                fmax(load->tiles[side], ceil(fabs(slope.by[i]) * extent->trips[i] / plan->size));
        for (int axis = load->band; axis < piece->depth; axis++) {
            double rate = fabs(slope_along(slope, load->motion.steps[axis]));
            if (rate)
                load->tiled_trips[axis] = fmax(1, fmin(load->tiled_trips[axis], plan->size / rate) /
                                                      (++cuts[axis] == 2 ? 2 : 1));
        }
    }
}

Load piece_load(Planner *planner, const Piece *piece) {
    Extent extent = extent_of(planner, piece);
    Load load = {piece_motion(piece), extent.count, .band = piece->depth};
    for (int axis = piece->depth; axis-- > 0;) {
        double trips = load.motion.moves[axis] ? INFINITY : 1;
        for (int i = 0; i < piece->statement->depth; i++)
            if (load.motion.steps[axis].by[i])
                trips =
                    fmin(trips, extent.trips[i] * fabs((double)piece->statement->loops[i]->step /
                                                       load.motion.steps[axis].by[i]));
        load.trips[axis] = load.tiled_trips[axis] = fmax(trips, 1);
        load.tiles[axis] = 1;
        load.band = piece->axes[axis].plan.size ? axis : load.band;
    }
    fit_in_tile(piece, &extent, &load);
    return load;
}
