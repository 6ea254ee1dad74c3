// The JSON is written by hand, since a view has tens of thousands of numbers and must come at once.
#include "trace/view.h"

#include "tools/json.h"
#include "trace/cast.h"

#include <inttypes.h>
#include <math.h>

enum {
    GRAIN_PIXELS = 2,
    ARROW_PIXELS = 12,
    LEVEL_PIXELS = 2,
};

typedef struct {
    const Timeline *timeline;
    Cast cast;
    Window window;
    Cells cells;
    Map labels, threads; // that the view names
    Text *json;
} View;

static void add_number(Text *json, uint64_t number, char after) {
    char digits[24], *at = digits + sizeof digits;
    *--at = after;
    do
        *--at = (char)('0' + number % 10);
    while (number /= 10);
    text_add_bytes(json, at, (size_t)(digits + sizeof digits - at));
}

// Takes the place of the comma after the last item.
static void close_with(Text *json, const char *closer) {
    json->length -= json->bytes[json->length - 1] == ',';
    text_add(json, closer);
}

static void add_json(Text *json, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    text_add(json, text);
    free(text);
    json_decref(value);
}

static uint64_t from_start(const View *view, uint64_t time) {
    return time - earlier(time, view->cast.start);
}

// `open` is a last bar, which has yet to end; or NULL. The cells are left for the caller to look
// at.
static void add_row(View *view, const BarRow *row, const Bar *open) {
    view->cells.count = 0;
    if (row)
        row_sample(row, view->window, &view->cells);
    if (open && open->start <= view->window.to)
        LIST_ADD(&view->cells, (Cell){*open, 1, open->end - earlier(open->end, open->start)});
    text_add_char(view->json, '[');
    LIST_EACH (cell, &view->cells) {
        add_number(view->json, from_start(view, cell->bar.start), ',');
        add_number(view->json, from_start(view, cell->bar.end), ',');
        add_number(view->json, cell->bar.value, ',');
        add_number(view->json, cell->count, ',');
        add_number(view->json, cell->busy, ',');
    }
    close_with(view->json, "],");
}

static void add_depths(View *view, const Member *member) {
    const Thread *thread = member->thread;
    size_t count = later(thread->depths.count, earlier(thread->open.count, DEEPEST_ROW));
    text_add(view->json, "\"depths\":[");
    for (size_t depth = 0; depth < count; depth++) {
        const Open *open = depth < thread->open.count ? &thread->open.items[depth] : NULL;
        add_row(view, depth < thread->depths.count ? &thread->depths.items[depth] : NULL,
                open ? &(Bar){open->start, member->end, open->label} : NULL);
        LIST_EACH (cell, &view->cells) {
            map_set(&view->labels, cell->bar.value % MOST_LABELS, true);
            map_set(&view->threads, cell->bar.value / MOST_LABELS, true);
        }
    }
    close_with(view->json, "],");
}

// Where they are too dense to tell apart, there are none.
static void add_arrows(View *view, const Thread *thread) {
    Window window = {view->window.from, view->window.to,
                     view->window.grain * ARROW_PIXELS / GRAIN_PIXELS / 2};
    view->cells.count = 0;
    row_sample(&thread->arrows, window, &view->cells);
    text_add(view->json, "\"arrows\":[");
    LIST_EACH (cell, &view->cells) {
        Arrow arrow = arrow_of(cell->bar);
        if (cell->count == 1)
            text_print(view->json, "%" PRIu64 ",%" PRIu64 ",%u,%u,", from_start(view, arrow.start),
                       from_start(view, arrow.end), arrow.from, arrow.kind);
    }
    close_with(view->json, "],");
}

static void add_thread(View *view, const Member *member) {
    static const char *const fields[STATE_COUNT] = {[STATE_WAIT] = "waiting",
                                                    [STATE_BLOCKED] = "blocked",
                                                    [STATE_IDLE] = "idle",
                                                    [STATE_DESCHEDULED] = "descheduled"};
    const Thread *thread = member->thread;
    map_set(&view->threads, thread->number, true);
    text_print(view->json, "{\"thread\":%u,\"start\":%" PRIu64 ",\"end\":%" PRIu64 ",",
               thread->number, from_start(view, thread->start), from_start(view, member->end));
    for (State state = STATE_WAIT; state < STATE_COUNT; state++) {
        text_print(view->json, "\"%s\":", fields[state]);
        add_row(view, &thread->states[state],
                thread->state == state ? &(Bar){thread->state_since, member->end, 0} : NULL);
    }
    text_add(view->json, "\"gaps\":");
    add_row(view, &thread->gaps, NULL);
    add_depths(view, member);
    add_arrows(view, thread);
    close_with(view->json, "},");
}

static void add_processor(View *view, size_t number) {
    const Processor *processor = &view->timeline->processors.items[number];
    text_print(view->json, "{\"processor\":%zu,\"runs\":", number);
    add_row(view, &processor->row,
            processor->thread
                ? &(Bar){processor->since, timeline_now(view->timeline), processor->thread}
                : NULL);
    LIST_EACH (cell, &view->cells)
        map_set(&view->threads, cell->bar.value, true);
    close_with(view->json, "},");
}

// Returns how many there are in all.
static size_t add_lanes(View *view, Viewport viewport) {
    const Timeline *timeline = view->timeline;
    size_t count = 0;
    text_add(view->json, "\"lanes\":[");
    for (size_t i = 0;
         i < (viewport.of_processors ? timeline->processors.count : view->cast.members.count);
         i++) {
        if (viewport.of_processors && !timeline->processors.items[i].row.count &&
            !timeline->processors.items[i].thread)
            continue;
        if (count++ - viewport.first_lane >= earlier(viewport.lanes, MOST_LANES))
            continue;
        if (viewport.of_processors)
            add_processor(view, i);
        else
            add_thread(view, &view->cast.members.items[i]);
    }
    close_with(view->json, "],");
    return count;
}

static void add_parallelism(View *view, size_t count) {
    const Levels *levels = &view->timeline->levels;
    uint64_t from = earlier(view->window.from, view->cast.end),
             to = earlier(view->window.to, view->cast.end);
    double *means = memory_new(count * sizeof *means);
    levels_sample(levels, from, to, count, means);
    text_add(view->json, "\"parallelism\":[");
    for (size_t i = 0; i < count; i++)
        text_print(view->json, "%.2f,", means[i]);
    close_with(view->json, "],\"histogram\":[");
    Totals spent = levels_histogram(levels, from, to);
    LIST_EACH (time, &spent)
        add_number(view->json, *time, ',');
    close_with(view->json, "],");
    LIST_FREE(&spent);
    free(means);
}

static json_t *label_json(View *view, uint64_t number) {
    const Label *label = &view->timeline->labels.items[number];
    return json_set_place(json_pack("{ss so sb}", "kind", kind_name(label->kind), "title",
                                    json_text(label_title(label, &view->cast.arena)), "is_wait",
                                    kind_is_wait(label->kind)),
                          label->place);
}

static json_t *thread_json(View *view, uint64_t number) {
    const Member *member = cast_find(&view->cast, number);
    return json_pack("{so so}", "name", json_text(cast_name(&view->cast, view->timeline, number)),
                     "program", json_text(member ? member->program : NULL));
}

static void add_names(View *view, const char *field, Map *numbers,
                      json_t *(*describe)(View *, uint64_t)) {
    json_t *names = json_object();
    for (size_t i = 0; i < numbers->capacity; i++)
        if (numbers->entries[i].value)
            json_object_set_new(
                names, arena_format(&view->cast.arena, "%" PRIu64, numbers->entries[i].key),
                describe(view, numbers->entries[i].key));
    text_print(view->json, "\"%s\":", field);
    add_json(view->json, names);
    text_add_char(view->json, ',');
    map_free(numbers);
}

static uint64_t within_reason(double time) {
    return time > 0 ? (uint64_t)fmin(time, (double)LATEST_TIME) : 0;
}

void timeline_view(const Timeline *timeline, Viewport viewport, Text *json) {
    View view = {timeline, cast_of(timeline), .json = json};
    uint64_t duration = view.cast.end - view.cast.start;
    uint64_t from = within_reason(viewport.from), to = within_reason(viewport.to);
    if (to <= from) {
        from = 0;
        to = later(duration, 1);
    }
    uint64_t width = later(LEVEL_PIXELS, earlier(viewport.width, WIDEST_VIEW));
    view.window =
        (Window){view.cast.start + from, view.cast.start + to, (to - from) * GRAIN_PIXELS / width};
    text_add_char(json, '{');
    size_t lanes = add_lanes(&view, viewport);
    add_parallelism(&view, width / LEVEL_PIXELS);
    add_names(&view, "labels", &view.labels, label_json);
    add_names(&view, "threads", &view.threads, thread_json);
    text_print(json,
               "\"from\":%" PRIu64 ",\"to\":%" PRIu64 ",\"duration\":%" PRIu64
               ",\"lane_count\":%zu,\"programs\":%u,\"cores\":%u,\"is_live\":%s}",
               from, to, duration, lanes, view.cast.programs, timeline->cores,
               timeline->is_finished ? "false" : "true");
    LIST_FREE(&view.cells);
    cast_free(&view.cast);
}
