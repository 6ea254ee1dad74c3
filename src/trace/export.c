#include "trace/export.h"

#include "tools/json.h"
#include "trace/cast.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LEVEL_SAMPLES = 4000,
    // Ids that the kernel never gives: a process for the processors, and a second track for each
    // thread.
    MACHINE = 1 << 23,
    STATE_TRACK = 1 << 24,
};

typedef struct {
    const Timeline *timeline;
    Cast cast;
    FILE *file;
    uint64_t flows;
    const char **labels, **threads; // as JSON
} Export;

static const char *quote(Export *export, const char *text) {
    return json_quote(text ? text : "", &export->cast.arena);
}

// An event is left open, for more fields.
static void begin_event(Export *export, const char *phase, int process, int track, uint64_t time) {
    time -= earlier(time, export->cast.start);
    fprintf(export->file, ",\n{\"ph\":\"%s\",\"pid\":%d,\"tid\":%d,\"ts\":%" PRIu64 ".%03" PRIu64,
            phase, process, track, time / 1000, time % 1000);
}

static void begin_slice(Export *export, int process, int track, Bar bar) {
    uint64_t length = bar.end - earlier(bar.end, later(bar.start, export->cast.start));
    begin_event(export, "X", process, track, bar.start);
    fprintf(export->file, ",\"dur\":%" PRIu64 ".%03" PRIu64, length / 1000, length % 1000);
}

static void add_name(Export *export, const char *what, int process, int track, const char *name) {
    begin_event(export, "M", process, track, 0);
    fprintf(export->file, ",\"name\":\"%s_name\",\"args\":{\"name\":%s}}", what,
            quote(export, name));
}

static int state_track(const Thread *thread) {
    return thread->id % STATE_TRACK + STATE_TRACK;
}

static void add_intervals(Export *export, const Thread *thread) {
    LIST_EACH (row, &thread->depths) {
        for (RowCursor at = {.row = row}; row_next(&at);) {
            begin_slice(export, thread->process, thread->id, at.bar);
            fputs(export->labels[at.bar.value % MOST_LABELS], export->file);
            if (at.bar.value / MOST_LABELS)
                fprintf(export->file, ",\"waited for\":%s",
                        export->threads[at.bar.value / MOST_LABELS]);
            fputs("}}", export->file);
        }
    }
}

static void add_states(Export *export, const Thread *thread) {
    static const char *const names[STATE_COUNT] = {[STATE_WAIT] = "waiting",
                                                   [STATE_BLOCKED] = "blocked in the kernel",
                                                   [STATE_IDLE] = "idle",
                                                   [STATE_DESCHEDULED] = "descheduled"};
    for (State state = STATE_WAIT; state < STATE_COUNT; state++) {
        for (RowCursor at = {.row = &thread->states[state]}; row_next(&at);) {
            begin_slice(export, thread->process, state_track(thread), at.bar);
            fprintf(export->file, ",\"cat\":\"state\",\"name\":\"%s\"}", names[state]);
        }
    }
}

static void add_flow_end(Export *export, const char *phase, const Thread *thread, uint64_t time,
                         const char *name) {
    begin_event(export, phase, thread->process, thread->id, time);
    fprintf(export->file, ",\"cat\":\"order\",\"name\":\"%s\",\"id\":%" PRIu64 ",\"bp\":\"e\"}",
            name, export->flows);
}

static void add_arrows(Export *export, const Thread *thread) {
    static const char *const names[ARROW_KINDS] = {"fork", "steal", "lock hand-over", "wake"};
    for (RowCursor at = {.row = &thread->arrows}; row_next(&at);) {
        Arrow arrow = arrow_of(at.bar);
        const Member *from = cast_find(&export->cast, arrow.from);
        if (!from)
            continue;
        export->flows++;
        add_flow_end(export, "s", from->thread, arrow.start, names[arrow.kind]);
        add_flow_end(export, "f", thread, arrow.end, names[arrow.kind]);
    }
}

// A flow must start and end within a slice, so each thread has one for its whole life.
static void add_thread(Export *export, const Member *member) {
    const Thread *thread = member->thread;
    add_name(export, "process", thread->process, thread->id, member->program);
    add_name(export, "thread", thread->process, thread->id, member->name);
    add_name(export, "thread", thread->process, state_track(thread),
             arena_format(&export->cast.arena, "%s: not working", member->name));
    begin_slice(export, thread->process, thread->id, (Bar){thread->start, member->end, 0});
    fprintf(export->file, ",\"cat\":\"life\",\"name\":%s}", export->threads[thread->number]);
    add_intervals(export, thread);
    add_states(export, thread);
    add_arrows(export, thread);
}

static void add_machine(Export *export) {
    const Timeline *timeline = export->timeline;
    const Cast *cast = &export->cast;
    add_name(export, "process", MACHINE, MACHINE, "Processors");
    for (int i = 0; i < (int)timeline->processors.count; i++) {
        add_name(export, "thread", MACHINE, MACHINE + 1 + i,
                 arena_format(&export->cast.arena, "processor %d", i));
        for (RowCursor at = {.row = &timeline->processors.items[i].row}; row_next(&at);) {
            begin_slice(export, MACHINE, MACHINE + 1 + i, at.bar);
            fprintf(export->file, ",\"cat\":\"run\",\"name\":%s}", export->threads[at.bar.value]);
        }
    }
    double means[LEVEL_SAMPLES];
    levels_sample(&timeline->levels, cast->start, cast->end, LEVEL_SAMPLES, means);
    for (uint64_t i = 0; i < LEVEL_SAMPLES; i++) {
        if (i && means[i] == means[i - 1])
            continue;
        begin_event(export, "C", MACHINE, MACHINE,
                    cast->start +
                        (uint64_t)((double)(cast->end - cast->start) * (double)i / LEVEL_SAMPLES));
        fprintf(export->file, ",\"name\":\"parallelism\",\"args\":{\"threads\":%.2f}}", means[i]);
    }
}

static void quote_names(Export *export) {
    const Timeline *timeline = export->timeline;
    Arena *arena = &export->cast.arena;
    export->labels = arena_take(arena, timeline->labels.count * sizeof *export->labels);
    export->threads = arena_take(arena, timeline->threads.count * sizeof *export->threads);
    for (size_t i = 0; i < timeline->labels.count; i++) {
        const Label *label = &timeline->labels.items[i];
        export->labels[i] =
            arena_format(arena, ",\"cat\":\"%s\",\"name\":%s,\"args\":{\"file\":%s,\"line\":%u",
                         kind_name(label->kind), quote(export, label_title(label, arena)),
                         quote(export, label->place.file), label->place.line);
    }
    for (size_t i = 0; i < timeline->threads.count; i++)
        export->threads[i] = quote(export, cast_name(&export->cast, timeline, i));
}

bool timeline_export(const Timeline *timeline, const char *path) {
    Export export = {timeline, .file = fopen(path, "we")};
    if (!export.file)
        return false;
    export.cast = cast_of(timeline);
    quote_names(&export);
    fprintf(export.file,
            "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":%d,\"name\":"
            "\"process_sort_index\",\"args\":{\"sort_index\":-1}}",
            MACHINE);
    LIST_EACH (member, &export.cast.members)
        add_thread(&export, member);
    add_machine(&export);
    fputs("\n]}\n", export.file);
    cast_free(&export.cast);
    bool fine = !ferror(export.file);
    return fclose(export.file) == 0 && fine;
}
