// The assembly says how many bytes an innermost loop passes over. The source says which of its
// arrays move on with each loop around it, and which are gone over again. The first loop of the
// nest whose data outgrows the cache must fetch all of that in every run.
#include "tools/profile/bandwidth.h"

#include "tools/profile/excerpt.h"
#include "tools/profile/nesting.h"
#include "tools/profile/wording.h"

#include <math.h>
#include <string.h>

enum {
    // Not this machine's, since a profile is the same everywhere.
    CACHE_BYTES = 32 << 20,
    PROGRAM_FRACTION = 20, // of the work: such loops take far more than their share of the time
    SITE_FRACTION = 3,
};

// At this rate a few cores use up what a socket's memory can give.
static const double least_bytes_per_instruction = 1;

typedef LIST(const char *) Variables;

typedef struct {
    Mention mention;
    double bytes; // in one run of the loop that has been reached
} Array;

typedef LIST(Array) Arrays;

static bool is_listed(const Variables *variables, const char *name) {
    LIST_EACH (each, variables)
        if (strcmp(*each, name) == 0)
            return true;
    return false;
}

// `step % 2` and `step & 1` come round again.
static bool moves_with(Excerpt excerpt, const Variables *moving) {
    bool moves = false;
    for (const Lexeme *next = excerpt.first; next < excerpt.end; next++) {
        if (moves && lexeme_is(next, "]"))
            return true;
        moves = (moves || is_listed(moving, next->text)) && !lexeme_among(next, "% &");
    }
    return moves;
}

// The index, and what is worked out from it: a row's pointer, or the start of an inner loop.
static Variables moving_variables(WrittenLoop loop) {
    Variables moving = {0};
    LIST_ADD(&moving, loop.index);
    Excerpt rest = loop.body;
    for (Mention mention; excerpt_next_mention(&rest, &mention);) {
        Excerpt value = {mention.path.end, mention.path.end};
        if (mention.path.first != mention.path.end || !lexeme_is(value.first, "="))
            continue;
        while (value.end < rest.end && !lexeme_among(value.end, "; ,"))
            value.end = lexeme_past_brackets(value.end);
        if (moves_with(value, &moving))
            LIST_ADD(&moving, mention.name);
    }
    return moving;
}

// `grid->u[i]` and `grid->v[i]` are two.
static Excerpt array_name(Mention mention) {
    Excerpt name = {mention.path.first - 1, mention.path.first};
    while (name.end < mention.path.end && !lexeme_is(name.end, "["))
        name.end++;
    return name;
}

static Arrays arrays_of(WrittenLoop loop) {
    Arrays arrays = {0};
    Variables moving = moving_variables(loop);
    Excerpt rest = loop.body;
    for (Mention mention; excerpt_next_mention(&rest, &mention);) {
        if (mention.is_called && !excerpt_count(loop.body, "[")) // a macro, as in A(i, j)
            mention.path.end = lexeme_past_brackets(mention.path.end);
        bool is_new = moves_with(mention.path, &moving);
        LIST_EACH (array, &arrays)
            is_new &= !excerpts_equal(array_name(array->mention), array_name(mention));
        if (is_new)
            LIST_ADD(&arrays, (Array){.mention = mention});
    }
    LIST_FREE(&moving);
    return arrays;
}

static Place header_of(Study *study, Place place) {
    return layout_loop_header(&study->sources, layout_past_directives(&study->sources, place));
}

// The rows of a stencil are streams of their own, but all except one are still in the cache.
static double bytes_swept(Study *study, const ProfileSite *loop, size_t arrays) {
    Place header = header_of(study, loop->place);
    double bytes = 0;
    LIST_EACH (sweep, &study->profile.sweeps)
        if (sweep->place.file == header.file && sweep->place.line >= loop->place.line &&
            sweep->bytes >= CACHE_BYTES / 64 && header_of(study, sweep->place).line == header.line)
            bytes += (double)sweep->bytes * (arrays ? fmin((double)arrays / sweep->streams, 1) : 1);
    return bytes;
}

static const ProfileSite *loop_around(Study *study, const ProfileSite *inner) {
    const ProfileSite *around = NULL;
    LIST_EACH (site, &study->notable)
        if (site_is_loop(*site) && (*site)->place.line < inner->place.line &&
            (!around || (*site)->place.line > around->place.line) &&
            nesting_covers(study, *site, inner->place))
            around = *site;
    return around;
}

// Returns the bytes of all the arrays in one run of `outer`.
static double widen(Study *study, Arrays *arrays, const ProfileSite *outer, double iterations) {
    WrittenLoop loop = excerpt_loop(excerpt_statement(&study->sources, outer->place));
    if (!loop.index)
        return 0;
    Variables moving = moving_variables(loop);
    double bytes = 0;
    LIST_EACH (array, arrays) {
        if (is_listed(&moving, array->mention.name) || moves_with(array->mention.path, &moving))
            array->bytes *= iterations;
        bytes += array->bytes;
    }
    LIST_FREE(&moving);
    return bytes;
}

static double bytes_per_instruction(const Study *study, const ProfileSite *loop, double footprint) {
    double instructions =
        (double)loop->work * (study->profile.in_time ? INSTRUCTIONS_PER_NANOSECOND : 1);
    return footprint * (double)loop->count / (instructions + 1);
}

static void judge(Study *study, const ProfileSite *loop, double bytes) {
    Insight *insight = study_insight(study, loop);
    bytes = fmin(bytes, (double)study->profile.resident);
    if (bytes_per_instruction(study, loop, bytes) >= least_bytes_per_instruction &&
        bytes > (double)insight->footprint)
        insight->footprint = (uint64_t)bytes;
}

static void look_outwards(Study *study, const ProfileSite *loop) {
    if (bytes_swept(study, loop, 0) < CACHE_BYTES)
        return;
    WrittenLoop written = excerpt_loop(excerpt_statement(&study->sources, loop->place));
    Arrays arrays = written.index ? arrays_of(written) : (Arrays){0};
    double bytes = bytes_swept(study, loop, arrays.count) / (double)loop->count;
    LIST_EACH (array, &arrays)
        array->bytes = bytes / (double)arrays.count;
    for (const ProfileSite *outer;
         bytes > 0 && bytes <= CACHE_BYTES && (outer = loop_around(study, loop)); loop = outer)
        bytes = widen(study, &arrays, outer, (double)loop->count / (double)outer->count);
    if (bytes > CACHE_BYTES)
        judge(study, loop, bytes);
    LIST_FREE(&arrays);
}

void bandwidth_find(Study *study) {
    if (study->profile.resident <= CACHE_BYTES)
        return;
    LIST_EACH (site, &study->notable)
        if (site_is_loop(*site))
            look_outwards(study, *site);
}

double bandwidth_bytes_per_instruction(const Study *study, const ProfileSite *loop) {
    return bytes_per_instruction(study, loop, (double)study_insight(study, loop)->footprint);
}

const ProfileSite *bandwidth_limit(const Study *study, const ProfileSite *site) {
    const ProfileSite *largest = NULL;
    uint64_t work = 0;
    LIST_EACH (each, &study->notable) {
        const ProfileSite *loop = *each;
        if (!study_insight(study, loop)->footprint)
            continue;
        if (site &&
            (site == loop || (nesting_holds(study, loop, site) && site->work <= loop->work)))
            return loop;
        if (site && !nesting_holds(study, site, loop))
            continue;
        work += loop->work;
        largest = !largest || loop->work > largest->work ? loop : largest;
    }
    return work >= (site ? site->work / SITE_FRACTION : study->profile.work / PROGRAM_FRACTION)
               ? largest
               : NULL;
}

const char *bandwidth_evidence(const Study *study, const ProfileSite *loop, Arena *arena) {
    return arena_format(
        arena,
        "Each run of it goes through about %s MiB, which is more than a cache "
        "holds, at %s bytes an instruction.",
        word_number(arena, (study_insight(study, loop)->footprint + (1 << 19)) >> 20),
        word_ratio(arena, bandwidth_bytes_per_instruction(study, loop)));
}
