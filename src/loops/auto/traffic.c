// Estimates misses from footprints. Data is reused by the loop just outside the widest that fits in
// a cache.
#include "loops/auto/planner.h"

#include <math.h>
#include <string.h>

enum {
    LINE = 64,
    MOST_STREAMS = 32,
};

// The cycles for a line that misses each level: in a long run, which is prefetched, and alone.
static const double in_run[CACHE_LEVELS] = {1.5, 3, 16}, alone[CACHE_LEVELS] = {2, 8, 35};

// Accesses to one array that move alike, such as a[i - 1] and a[i + 1].
typedef struct {
    const Array *array;
    int subscript_count;
    double rates[MOST_SUBSCRIPTS][MOST_DEPTH];
} Stream;

typedef struct {
    const Piece *piece;
    const Load *load;
    int count;
    Stream streams[MOST_STREAMS];
} Traffic;

static void add_stream(Traffic *traffic, const Access *access) {
    Stream stream = {access->array, .subscript_count = access->subscript_count};
    for (int i = 0; i < access->subscript_count; i++) {
        Slope slope = slope_of_subscript(access, i);
        for (int axis = 0; axis < traffic->piece->depth; axis++)
            stream.rates[i][axis] = fabs(slope_along(slope, traffic->load->motion.steps[axis]));
    }
    for (int known = 0; known < traffic->count; known++) {
        bool is_same = traffic->streams[known].array == stream.array;
        for (int i = 0; is_same && i < stream.subscript_count; i++)
            for (int axis = 0; axis < traffic->piece->depth; axis++)
                is_same &= traffic->streams[known].rates[i][axis] == stream.rates[i][axis];
        if (is_same)
            return;
    }
    if (access->subscript_count && traffic->count < MOST_STREAMS)
        traffic->streams[traffic->count++] = stream;
}

// The lines that it touches while the axes from `first` on go round.
static double lines_of(const Traffic *traffic, const Stream *stream, const double *trips,
                       int first) {
    double box = 1, points = 1;
    for (int i = 0; i < stream->subscript_count; i++) {
        double length = 1;
        for (int axis = first; axis < traffic->piece->depth; axis++)
            length += stream->rates[i][axis] * (trips[axis] - 1);
        box *= i + 1 < stream->subscript_count
                   ? length
                   : 1 + (length - 1) * stream->array->type.bytes / LINE;
    }
    for (int axis = first; axis < traffic->piece->depth; axis++) {
        bool moves = false;
        for (int i = 0; i < stream->subscript_count; i++)
            moves |= stream->rates[i][axis] > 0;
        points *= moves ? trips[axis] : 1;
    }
    return fmin(box, points);
}

static double footprint(const Traffic *traffic, const double *trips, int first) {
    double lines = 0;
    for (int i = 0; i < traffic->count; i++)
        lines += lines_of(traffic, &traffic->streams[i], trips, first);
    return lines * LINE;
}

// How many lines it reads in a row.
static double run_of(const Traffic *traffic, const Stream *stream) {
    for (int axis = traffic->piece->depth; axis-- > 0;) {
        for (int i = 0; i < stream->subscript_count; i++) {
            double bytes = stream->rates[i][axis] * stream->array->type.bytes;
            if (bytes && traffic->load->trips[axis] > 1)
                return i + 1 < stream->subscript_count || bytes > LINE
                           ? 1
                           : fmax(1, traffic->load->tiled_trips[axis] * bytes / LINE);
        }
    }
    return 1;
}

static bool was_just_used(const Order *order, const Piece *piece, const Array *array, int depth) {
    for (const Piece *earlier = order->pieces.items; earlier < piece; earlier++)
        LIST_EACH (access, &earlier->statement->accesses)
            if (access->array == array && earlier->statement->depth >= piece->statement->depth &&
                earlier->statement != piece->statement &&
                pieces_shared_depth(earlier, piece) >= (depth ? depth : 1))
                return true;
    return false;
}

static double miss_cycles(const Traffic *traffic, const Order *order, double cache, int level) {
    const Load *load = traffic->load;
    int depth = traffic->piece->depth, outermost = load->band < depth ? load->band : 0,
        fitting = depth;
    if (footprint(traffic, load->trips, 0) <= cache)
        return 0;
    while (fitting > outermost && footprint(traffic, load->tiled_trips, fitting - 1) <= cache)
        fitting--;
    int reusing = fitting > outermost ? fitting - 1 : fitting;
    double runs = load->count, cycles = 0;
    for (int axis = reusing; axis < depth; axis++)
        runs /= load->tiled_trips[axis];
    for (const Stream *stream = traffic->streams; stream < traffic->streams + traffic->count;
         stream++) {
        // What is small and often used stays, whatever passes by.
        if (was_just_used(order, traffic->piece, stream->array, fitting) ||
            lines_of(traffic, stream, load->trips, 0) * LINE * 4 <= cache)
            continue;
        double each =
            in_run[level] + (alone[level] - in_run[level]) * fmin(1, 4 / run_of(traffic, stream));
        cycles += runs * lines_of(traffic, stream, load->tiled_trips, reusing) * each;
    }
    return cycles;
}

double traffic_cycles(const Planner *planner, const Order *order, const Piece *piece,
                      const Load *load) {
    Traffic *traffic = memory_new(sizeof *traffic);
    traffic->piece = piece;
    traffic->load = load;
    LIST_EACH (access, &piece->statement->accesses)
        add_stream(traffic, access);
    double cycles = 0;
    for (int level = 0; level < CACHE_LEVELS; level++)
        cycles += miss_cycles(traffic, order, planner->caches[level], level);
    free(traffic);
    return cycles;
}
