#include "tools/trace/present.h"

#include "tools/json.h"
#include "tools/words.h"
#include "trace/summary.h"

#include <math.h>
#include <string.h>

enum {
    MOST_ROWS = 10,
    MOST_LEVELS = 16,
    BAR_CELLS = 30,
};

static const char *const states[] = {"work", "waiting", "idle", "descheduled"};

static const char *time_in(Result *result, const json_t *object, const char *field) {
    return word_duration(&result->arena, nanoseconds_in(object, field));
}

static const char *count_in(Result *result, const json_t *object, const char *field) {
    return word_count(&result->arena, (uint64_t)json_get_number(object, field));
}

static const char *text_in(Result *result, const json_t *object, const char *field) {
    return arena_format(&result->arena, "%s", json_get_text(object, field));
}

static const char *place_in(Result *result, const json_t *object) {
    Place place = json_get_place(object, &result->arena);
    return place.file ? word_place(&result->arena, place) : text_in(result, object, "function");
}

static void add_findings(Result *result, const json_t *summary) {
    JSON_EACH (diagnosis, json_object_get(summary, "diagnoses")) {
        Finding *finding =
            result_add_finding(result, LEVEL_WARNING, json_get_place(diagnosis, &result->arena),
                               "%s", json_get_text(diagnosis, "message"));
        finding->rule = text_in(result, diagnosis, "name");
        finding->fix = text_in(result, diagnosis, "fix");
        const json_t *holder = json_object_get(diagnosis, "holder");
        Place held = json_get_place(holder, &result->arena);
        if (held.file && (!finding->place.file || held.line != finding->place.line ||
                          strcmp(held.file, finding->place.file) != 0))
            result_add_related(result, finding, held,
                               "mostly while '%s' holds it, having taken it here",
                               json_get_text(holder, "thread"));
    }
    JSON_EACH (caveat, json_object_get(summary, "caveats"))
        result_add_finding(result, LEVEL_WARNING, (Place){0}, "%s",
                           json_get_text(caveat, "message"));
}

static const char *sparkline(Result *result, const json_t *means, double top) {
    static const char *const bars[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const size_t tallest = COUNT_OF(bars) - 1;
    Text line = {0};
    JSON_EACH (mean, (json_t *)means)
        text_add(&line, bars[lround(fmin(1, json_number_value(mean) / top) * (double)tallest)]);
    return arena_adopt_text(&result->arena, &line);
}

static uint64_t whole_of(const json_t *split) {
    uint64_t whole = 0;
    for (size_t i = 0; i < COUNT_OF(states); i++)
        whole += nanoseconds_in(split, states[i]);
    return whole;
}

static void add_figures(Result *result, const json_t *summary) {
    static const char *const meanings[] = {
        "of the threads' time", "for each other, or for input, output or sleep",
        "workers with nothing to do", "ready, but off a processor"};
    Arena *arena = &result->arena;
    const json_t *split = json_object_get(summary, "split"),
                 *compensation = json_object_get(summary, "compensation");
    bool has_kernel_view = json_get_flag(summary, "has_kernel_view");
    result_add_figure(result, "time", time_in(result, summary, "seconds"),
                      json_get_flag(summary, "is_compensated")
                          ? "without the cost of recording"
                          : arena_format(arena, "%s without the cost of recording",
                                         time_in(result, compensation, "seconds")));
    for (size_t i = 0; i < COUNT_OF(states) - !has_kernel_view; i++)
        result_add_figure(result, states[i],
                          word_share(arena, nanoseconds_in(split, states[i]), whole_of(split)),
                          meanings[i]);
    if (has_kernel_view)
        result_add_figure(result, "switches", count_in(result, summary, "context_switches"),
                          arena_format(arena, "%s by preemption; %s to another processor",
                                       count_in(result, summary, "preemptions"),
                                       count_in(result, summary, "migrations")));
    if (json_get_number(summary, "steals"))
        result_add_figure(result, "steals", count_in(result, summary, "steals"), NULL);
    result_add_figure(result, "events", count_in(result, summary, "events"),
                      arena_format(arena, "about %s each; %s dropped",
                                   time_in(result, compensation, "event_cost"),
                                   count_in(result, summary, "dropped")));
}

static void add_parallelism(Result *result, const json_t *summary) {
    Arena *arena = &result->arena;
    const json_t *histogram = json_object_get(summary, "histogram");
    size_t levels = json_array_size(histogram), step = (levels + MOST_LEVELS - 1) / MOST_LEVELS;
    double top = fmax(1, fmax((double)levels - 1,
                              fmin(json_get_number(summary, "cores"),
                                   (double)json_array_size(json_object_get(summary, "threads")))));
    Table *table = result_add_table(result, "Threads at work, over time", "l");
    result_add_row(result, table, (Place){0},
                   (const char *[]){
                       arena_format(arena, "0 ▕%s▏ %s; full height is %.0f",
                                    sparkline(result, json_object_get(summary, "parallelism"), top),
                                    time_in(result, summary, "seconds"), top)});
    table = result_add_table(result, "Time with so many threads at work", "rrl");
    for (size_t first = 0; first < levels; first += step) {
        double seconds = 0;
        for (size_t level = first; level < first + step; level++)
            seconds += json_number_value(json_array_get(histogram, level));
        Text bar = {0};
        for (long cell =
                 lround(BAR_CELLS * seconds / fmax(1e-9, json_get_number(summary, "seconds")));
             cell > 0; cell--)
            text_add(&bar, "█");
        result_add_row(
            result, table, (Place){0},
            (const char *[]){
                step > 1 ? arena_format(arena, "%zu to %zu", first, first + step - 1)
                         : word_number(arena, first),
                word_share(arena, (uint64_t)(seconds * 1e9), nanoseconds_in(summary, "seconds")),
                arena_adopt_text(arena, &bar)});
    }
}

// Returns NULL for an empty list.
static Table *begin_table(Result *result, const char *title, const char *columns,
                          const char *const *heading, const json_t *list, size_t most) {
    if (!json_array_size(list))
        return NULL;
    Table *table = result_add_table(result, title, columns);
    table->has_heading = true;
    result_add_row(result, table, (Place){0}, heading);
    if (json_array_size(list) > most)
        LIST_ADD(&table->notes,
                 (Note){"", arena_format(&result->arena, "--all shows the other %zu.",
                                         json_array_size(list) - most)});
    return table;
}

static const char *holder_in(Result *result, const json_t *wait) {
    const json_t *holder = json_object_get(wait, "holder");
    if (json_says(wait, "kind", "kernel"))
        return "input, output, sleep or a page fault";
    if (!json_is_object(holder))
        return "";
    return arena_format(&result->arena, "%s%s%s", json_get_text(holder, "thread"),
                        *json_get_text(holder, "file") ? ", from " : "", place_in(result, holder));
}

static void add_waits(Result *result, const json_t *summary, size_t most) {
    json_t *waits = json_object_get(summary, "waits");
    Table *table = begin_table(
        result, "Waits, by source line", "rrrlll",
        (const char *[]){"time", "count", "longest", "kind", "place", "mostly for"}, waits, most);
    JSON_EACH (wait, waits) {
        bool is_known = !json_says(wait, "kind", "kernel");
        if (wait_index < most)
            result_add_row(
                result, table, json_get_place(wait, &result->arena),
                (const char *[]){
                    time_in(result, wait, "seconds"),
                    json_get_number(wait, "count") ? count_in(result, wait, "count") : "",
                    is_known ? time_in(result, wait, "longest") : "", text_in(result, wait, "kind"),
                    place_in(result, wait), holder_in(result, wait)});
    }
}

static void add_sensors(Result *result, const json_t *summary, size_t most) {
    json_t *sensors = json_object_get(summary, "sensors");
    Table *table = begin_table(result, "Sensors, summed over the threads", "rrll",
                               (const char *[]){"time", "count", "name", "place"}, sensors, most);
    JSON_EACH (sensor, sensors)
        if (sensor_index < most)
            result_add_row(result, table, json_get_place(sensor, &result->arena),
                           (const char *[]){time_in(result, sensor, "seconds"),
                                            count_in(result, sensor, "count"),
                                            text_in(result, sensor, "name"),
                                            place_in(result, sensor)});
}

static void add_threads(Result *result, const json_t *summary, size_t most) {
    json_t *threads = json_object_get(summary, "threads");
    Table *table = begin_table(result, "Threads", "llrrrrr",
                               (const char *[]){"program", "thread", states[0], states[1],
                                                states[2], states[3], "switches"},
                               threads, most);
    JSON_EACH (thread, threads) {
        const char *cells[] = {text_in(result, thread, "program"),
                               text_in(result, thread, "name"),
                               "",
                               "",
                               "",
                               "",
                               json_get_flag(summary, "has_kernel_view")
                                   ? count_in(result, thread, "context_switches")
                                   : ""};
        for (size_t i = 0; i < COUNT_OF(states); i++)
            cells[2 + i] =
                nanoseconds_in(thread, states[i]) ? time_in(result, thread, states[i]) : "-";
        if (thread_index < most)
            result_add_row(result, table, (Place){0}, cells);
    }
}

void present_summary(Result *result, json_t *summary, bool all) {
    size_t most = all ? SIZE_MAX : MOST_ROWS;
    add_findings(result, summary);
    add_figures(result, summary);
    add_parallelism(result, summary);
    add_waits(result, summary, most);
    add_sensors(result, summary, most);
    add_threads(result, summary, most);
    result->summary =
        arena_format(&result->arena, "average parallelism %s on %s",
                     word_gain(&result->arena, json_get_number(summary, "average_parallelism")),
                     word_cores(&result->arena, (unsigned)json_get_number(summary, "cores")));
    result->is_doubtful = result->findings.count > 0;
    result->json = summary;
}

void present_outline(Result *result, json_t *outline) {
    Table *table = begin_table(result, "Give any of these names or places to --sensor", "lll",
                               (const char *[]){"name", "kind", "place"}, outline, SIZE_MAX);
    JSON_EACH (entry, outline)
        result_add_row(
            result, table, json_get_place(entry, &result->arena),
            (const char *[]){arena_format(&result->arena, "%s%s",
                                          json_says(entry, "kind", "function") ? "" : "  ",
                                          json_get_text(entry, "name")),
                             text_in(result, entry, "kind"), place_in(result, entry)});
    result->summary =
        arena_format(&result->arena, "%zu functions, loops and calls", json_array_size(outline));
    result->json = json_pack("{so}", "outline", outline);
}
