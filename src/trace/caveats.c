// What a trace lacks, and how far it can be believed.
#include "trace/summary.h"

#include "tools/json.h"
#include "tools/words.h"

// The cost of an event is known to about a fifth, so past this share the error passes 5%.
static const double most_disturbance = 0.25;

static void add(json_t *list, const char *name, const char *message) {
    json_array_append_new(list, json_pack("{ss so}", "name", name, "message", json_text(message)));
}

static void add_losses(json_t *list, const Timeline *timeline, Arena *arena) {
    const char *stop = json_get_text(timeline->facts, "stopped_for");
    const char *count = word_count(arena, timeline->dropped);
    if (*stop)
        add(list, "dropped",
            arena_format(arena,
                         "%s, and the last %s events were dropped; raise --max-disk, use fewer "
                         "sensors, or keep only the end with --last",
                         stop, count));
    else if (timeline->dropped)
        add(list, "dropped",
            arena_format(
                arena, "%s events were dropped, so the figures are too low; raise --buffer%s",
                count,
                json_get_flag(timeline->facts, "may_drop") ? ", or use --policy complete"
                                                           : ", which needs 16K for each thread"));
}

static void add_disturbance(json_t *list, const Timeline *timeline, const json_t *summary,
                            Arena *arena) {
    const json_t *compensation = json_object_get(summary, "compensation");
    uint64_t removed = nanoseconds_in(compensation, "removed");
    uint64_t busy = nanoseconds_in(json_object_get(summary, "split"), "work") +
                    (timeline->is_compensated ? removed : 0);
    if (removed > 1000000 && (double)removed > most_disturbance * (double)busy)
        add(list, "disturbance",
            arena_format(
                arena,
                "recording took %s of the threads' working time, which is too much to undo: even "
                "the compensated times are rough; switch off the sensors that fire most",
                word_share(arena, removed, busy)));
}

json_t *list_caveats(const Reader *reader, const json_t *summary) {
    const Timeline *timeline = &reader->timeline;
    const char *refusal = json_get_text(timeline->facts, "no_kernel_view");
    json_t *list = json_array();
    Arena arena = {0};
    if (reader->damage)
        add(list, "incomplete", reader->damage);
    if (*refusal)
        add(list, "no-kernel-view",
            arena_format(&arena,
                         "the kernel's view is missing, so time off a processor counts as work, "
                         "and there are no switches or processors: %s",
                         refusal));
    if (json_is_false(json_object_get(timeline->facts, "was_loaded")))
        add(list, "not-loaded",
            "the program is linked statically or is set-user-ID, so its locks and constructs are "
            "missing, and its waits show only as time in the kernel");
    add_losses(list, timeline, &arena);
    add_disturbance(list, timeline, summary, &arena);
    arena_free(&arena);
    return list;
}
