// The finding for false sharing: both accesses, how often they meet, and a fix.
#include "tools/race/report.h"

#include "base/strings.h"
#include "tools/json.h"
#include "tools/words.h"

#include <inttypes.h>
#include <string.h>

enum {
    CACHE_LINE = 64
};

static uint64_t distance_of(const Sharing *sharing) {
    uint64_t a = sharing->writer.subject.address, b = sharing->other.subject.address;
    return a > b ? a - b : b - a;
}

static bool is_cilk(const Sharing *sharing) {
    return sharing->construct.kind <= CONSTRUCT_CILK_FOR;
}

static const char *fix_walk(const Sharing *sharing) {
    if (sharing->construct.kind == CONSTRUCT_LOOP)
        return "Neighbouring iterations go to different threads. Use schedule(static), or chunks "
               "that span many cache lines, as in schedule(dynamic, 256).";
    return is_cilk(sharing) ? "The strands take alternate elements. Give each a contiguous range, "
                              "as a cilk_for over the elements does."
                            : "The threads take alternate elements. Give each a contiguous range.";
}

static const char *fix_slots(const Sharing *sharing) {
    if (is_cilk(sharing))
        return "Use a reducer, or work in a local variable and store it once at the end. "
               "Otherwise give each element a cache line of its own, with _Alignas(64).";
    if (sharing->construct.kind == CONSTRUCT_THREAD)
        return "Let each thread work in a local variable, and store it once at the end. "
               "Otherwise give each element a cache line of its own, with _Alignas(64).";
    return "Use a reduction clause, or work in a private variable and store it once at the end. "
           "Otherwise give each element a cache line of its own, with _Alignas(64).";
}

static const char *choose_fix(const Sharing *sharing, Arena *arena) {
    const Subject *a = &sharing->writer.subject;
    const char *allocate =
        a->naming == NAMING_BLOCK ? " Take the block from aligned_alloc(64, size)." : "";
    if (sharing->walks)
        return fix_walk(sharing);
    if (same_line(access_place(&sharing->writer.access), access_place(&sharing->other.access)) &&
        (a->naming == NAMING_BLOCK || a->variable.in_array))
        return arena_format(arena, "%s%s", fix_slots(sharing), allocate);
    return arena_format(
        arena,
        "Put the two on different cache lines, by declaring each with "
        "_Alignas(64).%s Or work in a local variable, and store it once at the end.",
        allocate);
}

// "written as counts[id] here in work"
static const char *describe(const Party *party, Arena *arena) {
    const Access *access = &party->access;
    const char *text = access->expression.text;
    bool is_news =
        text && strcmp(text, party->subject.field.text ?: party->subject.variable.name) != 0;
    return arena_format(arena, "%s%s%s here in %s", access->verb == VERB_READ ? "read" : "written",
                        is_news ? " as " : "", is_news ? text : "",
                        trail_head(&access->trail).function);
}

static json_t *party_json(const Party *party, Arena *arena) {
    json_t *object = access_json(&party->access, true);
    json_object_set_new(object, "variable", json_text(subject_name(&party->subject, arena)));
    return object;
}

static json_t *sharing_json(const Sharing *sharing, const char *fix, Arena *arena) {
    const Subject *subject = &sharing->writer.subject;
    return json_pack(
        "{so so s[oo] sI sI sI so so}", "variable", json_text(subject_name(subject, arena)),
        "declared", declared_json(subject), "accesses", party_json(&sharing->writer, arena),
        party_json(&sharing->other, arena), "bytes_apart", (json_int_t)distance_of(sharing),
        "contended", (json_int_t)sharing->transfers, "sampled", (json_int_t)sharing->length,
        "construct", construct_json(&sharing->construct), "fix", json_text(fix));
}

json_t *sharing_report(Result *result, const Sharing *sharing, Sources *sources) {
    Arena *arena = &result->arena;
    const Party *writer = &sharing->writer, *other = &sharing->other;
    const char *first = subject_phrase(&writer->subject, arena);
    const char *second = subject_phrase(&other->subject, arena);
    const char *noun = is_cilk(sharing) ? "strand" : "thread";
    bool is_one_name = strcmp(first, second) == 0;
    Finding *finding =
        result_add_finding(result, LEVEL_WARNING, access_column(&writer->access),
                           "false sharing on %s, %s", first, describe(writer, arena));
    Related *note = result_add_related(result, finding, access_column(&other->access),
                                       "%s, %" PRIu64
                                       " byte%s away in the same cache line, is %s by another %s",
                                       is_one_name ? "another part" : second, distance_of(sharing),
                                       plural(distance_of(sharing)), describe(other, arena), noun);
    note->minor = same_line(finding->place, note->place);
    note->marked = !note->minor;
    result_add_related(result, finding, sharing->construct.place,
                       "%s of %s sampled accesses by one %s could each take the line from another "
                       "core",
                       word_number(arena, sharing->transfers), word_number(arena, sharing->length),
                       noun)
        ->minor = true;
    finding->fix = choose_fix(sharing, arena);
    finding->rule = "false-sharing";
    suppression_offer(finding, sources);
    return sharing_json(sharing, finding->fix, arena);
}
