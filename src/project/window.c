#include "project/window.h"

#include "base/file.h"
#include "project/limits.h"
#include "tools/json.h"
#include "window/format.h"

#include <string.h>

bool window_take_extent(RunWindow *window, const char *text) {
    char *end;
    double seconds = strtod(text, &end);
    bool is_time = end > text && (!*end || strcmp(end, "s") == 0);
    window->seconds = is_time ? seconds : 0;
    window->name = is_time || strcmp(text, "all") == 0 ? NULL : text;
    return is_time ? seconds > 0 && seconds < 1e9 : *text && !strpbrk(text, "\r\n");
}

bool window_take_passes(RunWindow *window, const char *text) {
    char *end;
    long first = strtol(text, &end, 10), last = first;
    if (*end == '-')
        last = strtol(end + 1, &end, 10);
    else
        first = 1;
    window->first = (unsigned)first;
    window->last = (unsigned)last;
    return !*end && first >= 1 && last >= first && last <= INT32_MAX;
}

void window_add_variables(RunWindow window, Arena *arena, Arguments *variables) {
    if (window.seconds)
        LIST_ADD(variables, WINDOW_TIMED_VARIABLE "=1");
    if (window.name)
        ARGUMENTS_ADD(variables, arena_format(arena, WINDOW_VARIABLE "=%s", window.name),
                      arena_format(arena, WINDOW_PASSES_VARIABLE "=%u-%u", window.first ?: 1,
                                   window.last ?: 1),
                      // Or Open MPI would scold each rank for ending without MPI_Finalize.
                      "OMPI_MCA_orte_allowed_exit_without_sync=1");
}

bool window_has_event(const char *records, char event) {
    char *path = string_format("%s" WINDOW_SUFFIX, records);
    Text events = {0};
    bool has = file_read(path, &events) && strchr(text_string(&events), event);
    text_free(&events);
    free(path);
    return has;
}

bool window_refuse(RunWindow window, Failure *failure) {
    failure_hint(
        failure,
        "'heddle trace --outline' lists the loops; a region is named by heddle_region_begin");
    return failure_set(failure, FAILURE_CONFIG, "the run never reached pass %u of its window, '%s'",
                       window.first ?: 1, window.name);
}

const char *window_describe(RunWindow window, Arena *arena) {
    if (window.seconds)
        return arena_format(arena, "the first %g s", window.seconds);
    return window.last > window.first
               ? arena_format(arena, "passes %u to %u of %s", window.first, window.last,
                              window.name)
               : arena_format(arena, "pass %u of %s", window.first ?: 1, window.name);
}

void window_label(const char *extent, bool is_cut, Result *result) {
    if (result->summary)
        result->summary = arena_format(&result->arena, "%s (partial)", result->summary);
    result->is_doubtful = true;
    result_add_figure(result, "partial", extent,
                      is_cut ? "the rest of the run was not analysed"
                             : "or those of them that ran: the program ended by itself");
    json_object_set_new(result->json, "partial", json_text(extent));
    if (json_object_get(result->json, "complete"))
        json_object_set_new(result->json, "complete", json_false());
}
