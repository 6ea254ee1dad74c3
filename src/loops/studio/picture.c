// All that is drawn for one order: where each sampled instance stands, the arrows, the verdict and
// the code.
#include "base/hash.h"
#include "base/map.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "loops/describe.h"
#include "loops/studio/studio.h"
#include "tools/json.h"

#include <isl/point.h>
#include <string.h>

typedef struct {
    const Piece *piece;
    long time[MOST_DEPTH];
} Spot;

json_t *offset_in(const char *text, size_t offset) {
    return json_integer((json_int_t)unicode_count_units(text, offset, ENCODING_UTF16));
}

static bool holds(const Piece *piece, isl_point *point) {
    if (piece->domain == piece->statement->domain)
        return true;
    isl_set *alone = isl_set_from_point(isl_point_copy(point));
    bool does = isl_set_is_disjoint(alone, piece->domain) == isl_bool_false;
    isl_set_free(alone);
    return does;
}

static Spot spot_of(const Order *order, const Sample *sample, const Instance *instance) {
    Spot spot = {0};
    isl_point *point = sample_point(sample, instance);
    LIST_EACH (piece, &order->pieces)
        if (!spot.piece && piece->statement == instance->statement && holds(piece, point))
            spot.piece = piece;
    for (int axis = 0; spot.piece && axis < spot.piece->depth; axis++) {
        isl_val *value =
            isl_aff_eval(isl_aff_copy(spot.piece->axes[axis].value), isl_point_copy(point));
        spot.time[axis] = isl_val_get_num_si(value);
        isl_val_free(value);
    }
    isl_point_free(point);
    return spot;
}

static bool runs_before(const Spot *one, const Spot *other) {
    for (int axis = 0; axis < pieces_shared_depth(one->piece, other->piece); axis++)
        if (one->time[axis] != other->time[axis])
            return one->time[axis] < other->time[axis];
    return one->piece < other->piece;
}

static json_t *describe_points(const Order *order, const Sample *sample, const Spot *spots) {
    json_t *points = json_array();
    for (size_t i = 0; i < sample->instances.count; i++) {
        json_t *time = json_array(), *counters = json_array();
        for (int axis = 0; axis < spots[i].piece->depth; axis++)
            json_array_append_new(time, json_integer(spots[i].time[axis]));
        for (int depth = 0; depth < spots[i].piece->statement->depth; depth++)
            json_array_append_new(counters,
                                  json_integer(sample->instances.items[i].counters[depth]));
        json_array_append_new(points, json_pack("{sI so so}", "piece",
                                                (json_int_t)(spots[i].piece - order->pieces.items),
                                                "time", time, "counters", counters));
    }
    return points;
}

// As far as its text is there, which a macro's is not.
static json_t *describe_access(Nest *nest, const Access *access) {
    const char *source = nest->file->text.bytes, *text = term_text(nest->file, access->term);
    unsigned at = access->term->at, length = string_starts(source + at, text)
                                                 ? (unsigned)strlen(text)
                                                 : file_word_length(nest->file, at);
    return json_pack("{so sb so so}", "text", json_text(text), "writes", access->writes, "from",
                     offset_in(source, at), "to", offset_in(source, at + length));
}

// Arrows between the same two accesses make a group.
static json_t *describe_arrows(const Sample *sample, const Spot *spots) {
    json_t *groups = json_array();
    Map indices = {0};
    LIST_EACH (arrow, &sample->arrows) {
        uint64_t key =
            hash_number(hash_number(HASH_START, (uintptr_t)arrow->source), (uintptr_t)arrow->sink);
        if (!map_get(&indices, key)) {
            json_array_append_new(groups,
                                  json_pack("{so so s[]}", "source",
                                            describe_access(sample->nest, arrow->source), "sink",
                                            describe_access(sample->nest, arrow->sink), "pairs"));
            map_set(&indices, key, json_array_size(groups));
        }
        json_t *pairs =
            json_object_get(json_array_get(groups, map_get(&indices, key) - 1), "pairs");
        json_array_append_new(pairs,
                              json_pack("[iib]", arrow->from, arrow->to,
                                        !runs_before(&spots[arrow->from], &spots[arrow->to])));
    }
    map_free(&indices);
    return groups;
}

static json_t *describe_pieces(const Order *order) {
    json_t *pieces = describe_statements(order);
    for (size_t i = 0; i < order->pieces.count; i++) {
        const Piece *piece = &order->pieces.items[i];
        json_t *tiles = json_array(), *counters = json_array();
        for (int axis = 0; axis < piece->depth; axis++)
            json_array_append_new(tiles, json_boolean(piece->axes[axis].is_tile));
        for (int depth = 0; depth < piece->statement->depth; depth++)
            json_array_append_new(counters,
                                  json_text(piece->statement->loops[depth]->counter->name));
        json_object_update_new(json_array_get(pieces, i),
                               json_pack("{so so}", "are_tiles", tiles, "counters", counters));
    }
    return pieces;
}

static json_t *describe_sample(const Order *order, const Sample *sample) {
    Spot *spots = memory_resize(NULL, sample->instances.count + 1, sizeof(Spot));
    json_t *sizes = json_array();
    bool is_whole = true;
    for (size_t i = 0; i < sample->instances.count; i++)
        is_whole &= (spots[i] = spot_of(order, sample, &sample->instances.items[i])).piece != NULL;
    for (size_t i = 0; i < sample->values.count; i++)
        json_array_append_new(sizes, json_pack("{so sI}", "name",
                                               json_text(sample->nest->parameters.items[i].text),
                                               "value", (json_int_t)sample->values.items[i]));
    json_t *object =
        json_pack("{so so so so si sb}", "pieces", describe_pieces(order), "points",
                  is_whole ? describe_points(order, sample, spots) : json_array(), "arrows",
                  is_whole ? describe_arrows(sample, spots) : json_array(), "sizes", sizes,
                  "window", sample->window, "is_clipped", sample->is_clipped);
    free(spots);
    return object;
}

json_t *verdict_of(const Order *order) {
    Nest *nest = order->nest;
    Judgement judgement = order_judge(order, 0);
    const char *illegal =
        judgement.broken.dependence    ? arena_format(&nest->arena, "%s, and would now run first",
                                                      crossing_explain(order, &judgement.broken))
        : !order_runs_each_once(order) ? "several iterations of a statement fall on one point"
                                       : NULL;
    json_t *loops = describe_loops(order, &judgement);
    if (nest_trouble(nest))
        illegal = arena_format(&nest->arena, "the analysis %s", nest_trouble(nest));
    JSON_EACH (loop, illegal ? loops : NULL)
        json_object_update_new(loop, json_pack("{sb sn}", "parallel", false, "why"));
    judgement_free(&judgement);
    return json_pack("{so so}", "illegal", json_text(illegal), "loops", loops);
}

static json_t *describe_original(const Nest *nest) {
    const CFile *file = nest->file;
    unsigned start = nest->span.start - (file_place(file, nest->span.start).column - 1),
             first = nest_line(nest);
    json_t *lines = json_array();
    LIST_EACH (statement, &nest->statements)
        for (unsigned line = file_place(file, (*statement)->span.start).line;
             line <= file_place(file, (*statement)->span.end).line; line++)
            json_array_append_new(lines, json_pack("[ii]", line - first, (*statement)->number + 1));
    char *text = string_format("%.*s", (int)(nest->span.end - start), file->text.bytes + start);
    json_t *object = json_pack("{so so so}", "text", json_text(text), "lines", lines, "from",
                               offset_in(file->text.bytes, start));
    free(text);
    return object;
}

static void add_code(json_t *picture, const Order *order, Parallelism parallelism) {
    Nest *nest = order->nest;
    Code code = {0};
    Judgement judgement = order_judge(order, 0);
    const char *complaint = nest->untouched.reason
                                ? nest->untouched.reason
                                : code_write(order, &judgement, parallelism, &code);
    judgement_free(&judgement);
    if (!complaint) {
        Text whole = codes_splice(nest->file, &(Codes){&code, 1, 1}, parallelism);
        json_t *lines = json_array();
        LIST_EACH (line, &code.lines)
            json_array_append_new(lines, json_pack("[ii]", line->line, line->statement + 1));
        json_object_set_new(picture, "code",
                            json_pack("{so so so}", "text", json_text(text_string(&code.text)),
                                      "lines", lines, "file", json_text(text_string(&whole))));
        text_free(&whole);
    }
    json_object_set_new(picture, "unwritable", json_text(complaint));
    code_free(&code);
}

json_t *picture_of(Studio *studio, State *state, const json_t *question) {
    const Order *order = &state->order;
    Sample own = {0}, *sample = state->own ? &own : &studio->sample;
    Parallelism parallelism;
    json_t *picture = verdict_of(order);
    sample_take(sample, order->nest, json_object_get(question, "sizes"));
    json_object_update_new(picture, describe_sample(order, sample));
    json_object_set_new(picture, "original", describe_original(order->nest));
    if (parallelism_from_name(json_get_text(question, "parallel"), &parallelism) &&
        !*json_get_text(picture, "illegal"))
        add_code(picture, order, parallelism);
    sample_free(&own);
    return picture;
}
