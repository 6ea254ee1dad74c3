// Takes in a trace's blocks, and replays each round's events in order of time.
#include "trace/replay.h"

#include "tools/json.h"

#include <string.h>

enum {
    LARGEST_ROUND = 1 << 30
};

static const char *keep_text(Timeline *timeline, const json_t *fact, const char *field) {
    const char *text = json_get_text(fact, field);
    return *text ? arena_string(&timeline->arena, text) : NULL;
}

static json_int_t number_in(const json_t *fact, const char *field) {
    return json_integer_value(json_object_get(fact, field));
}

// Labels and threads are numbered as they come, so a new one is always the next.
static bool take_label(Timeline *timeline, const json_t *fact, uint64_t number) {
    if (number > timeline->labels.count || number >= MOST_LABELS)
        return false;
    if (number == timeline->labels.count)
        LIST_ADD(&timeline->labels, (Label){0});
    Label *label = &timeline->labels.items[number];
    label->kind = kind_named(json_get_text(fact, "kind"));
    label->name = keep_text(timeline, fact, "name");
    label->place = (Place){keep_text(timeline, fact, "file"), (unsigned)number_in(fact, "line"), 0};
    return true;
}

static bool take_thread(Timeline *timeline, const json_t *fact, uint64_t number) {
    if (number > timeline->threads.count || number >= MOST_THREADS)
        return false;
    if (number == timeline->threads.count) {
        Thread *thread = ARENA_NEW(&timeline->arena, Thread);
        *thread = (Thread){(uint32_t)number,
                           (int)number_in(fact, "id"),
                           (int)number_in(fact, "process"),
                           .is_recorder = json_get_flag(fact, "recorder"),
                           .state = STATE_COUNT,
                           .standing = OP_RUN,
                           .processor = -1};
        LIST_ADD(&timeline->threads, thread);
    }
    timeline->threads.items[number]->name = keep_text(timeline, fact, "name");
    return true;
}

static bool take_facts(Timeline *timeline, const char *text, size_t length) {
    json_t *facts = json_loadb(text, length, 0, NULL);
    bool fine = json_is_array(facts);
    JSON_EACH (fact, facts) {
        if (number_in(fact, "label"))
            fine &= take_label(timeline, fact, (uint64_t)number_in(fact, "label"));
        else if (number_in(fact, "thread"))
            fine &= take_thread(timeline, fact, (uint64_t)number_in(fact, "thread"));
        else
            fine &= json_object_update(timeline->facts, fact) == 0;
    }
    json_decref(facts);
    timeline->cores = (unsigned)number_in(timeline->facts, "cores");
    return fine;
}

typedef LIST(RunCursor *) Heap;

static void sift_down(Heap *heap, size_t at) {
    RunCursor *moved = heap->items[at];
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count &&
                 heap->items[child + 1]->event.time < heap->items[child]->event.time;
        if (heap->items[child]->event.time >= moved->event.time)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = moved;
}

static void replay_round(Timeline *timeline) {
    if (!timeline->run_ends.count)
        return;
    memset(bytes_reserve(&timeline->round, LONGEST_EVENT), 0, LONGEST_EVENT);
    RunCursor *cursors = memory_new(timeline->run_ends.count * sizeof *cursors), *cursor = cursors;
    const uint8_t *start = timeline->round.items;
    Heap heap = {0};
    LIST_EACH (end, &timeline->run_ends) {
        *cursor = (RunCursor){start, .end = timeline->round.items + *end};
        cursor->track = (uint32_t)number_take(&cursor->at);
        start = cursor->end;
        if (run_next(cursor))
            LIST_ADD(&heap, cursor++);
    }
    for (size_t i = heap.count / 2; i-- > 0;)
        sift_down(&heap, i);
    while (heap.count) {
        replay_event(timeline, heap.items[0]->track, &heap.items[0]->event);
        if (!run_next(heap.items[0]))
            heap.items[0] = heap.items[--heap.count];
        sift_down(&heap, 0);
    }
    LIST_FREE(&heap);
    free(cursors);
    timeline->round.count = timeline->run_ends.count = 0;
}

static void take_mark(Timeline *timeline, const void *payload, size_t length) {
    uint8_t padded[2 * LONGEST_NUMBER] = {0};
    memcpy(padded, payload, earlier(length, sizeof padded));
    const uint8_t *at = padded;
    replay_round(timeline);
    timeline->raw = later(timeline->raw, earlier(number_take(&at), LATEST_TIME));
    timeline->dropped = earlier(number_take(&at), LATEST_TIME);
}

static void begin(Timeline *timeline) {
    if (timeline->facts)
        return;
    timeline->facts = json_object();
    LIST_ADD(&timeline->labels, (Label){0});
    LIST_ADD(&timeline->threads, NULL);
}

bool timeline_take_block(Timeline *timeline, BlockType type, const void *payload, size_t length) {
    begin(timeline);
    if (!length || timeline->round.count + length > LARGEST_ROUND)
        return false;
    if (type == BLOCK_FACTS)
        return take_facts(timeline, payload, length);
    if (type == BLOCK_MARK)
        take_mark(timeline, payload, length);
    if (type == BLOCK_EVENTS) {
        memcpy(bytes_reserve(&timeline->round, length), payload, length);
        LIST_ADD(&timeline->run_ends, timeline->round.count += length);
    }
    return true;
}

// Threads' clocks drift apart, so their changes do not come in order until all have been seen.
static void merge_work(Timeline *timeline) {
    size_t count = timeline->threads.count;
    RunCursor *edges = memory_new(count * sizeof *edges);
    RowCursor *rows = memory_new(count * sizeof *rows);
    Heap heap = {0};
    for (uint32_t i = 1; i < count; i++) {
        rows[i].row = &timeline->threads.items[i]->states[STATE_WORK];
        if (row_next(&rows[i])) {
            edges[i] = (RunCursor){.track = i, .event = {rows[i].bar.start, .op = OP_BEGIN}};
            LIST_ADD(&heap, &edges[i]);
        }
    }
    for (size_t i = heap.count / 2; i-- > 0;)
        sift_down(&heap, i);
    while (heap.count) {
        Event *edge = &heap.items[0]->event;
        RowCursor *row = &rows[heap.items[0]->track];
        levels_step(&timeline->levels, edge->time, edge->op == OP_BEGIN);
        if (edge->op == OP_BEGIN)
            *edge = (Event){row->bar.end, .op = OP_END};
        else if (row_next(row))
            *edge = (Event){row->bar.start, .op = OP_BEGIN};
        else
            heap.items[0] = heap.items[--heap.count];
        sift_down(&heap, 0);
    }
    for (size_t i = 1; i < count; i++)
        row_free(&timeline->threads.items[i]->states[STATE_WORK]);
    LIST_FREE(&heap);
    free(rows);
    free(edges);
}

static void forget_replay(Timeline *timeline) {
    order_forget_objects(timeline);
    LIST_FREE(&timeline->living);
    LIST_FREE(&timeline->round);
    LIST_FREE(&timeline->run_ends);
}

void timeline_finish(Timeline *timeline) {
    begin(timeline);
    replay_round(timeline);
    while (timeline->living.count)
        replay_exit(timeline, timeline->living.items[timeline->living.count - 1]);
    replay_vacate_processors(timeline);
    if (timeline->is_compensated)
        merge_work(timeline);
    forget_replay(timeline);
    timeline->is_finished = true;
}

static void free_thread(Thread *thread) {
    LIST_EACH (row, &thread->depths)
        row_free(row);
    for (State state = 0; state < STATE_COUNT; state++)
        row_free(&thread->states[state]);
    row_free(&thread->arrows);
    row_free(&thread->gaps);
    LIST_FREE(&thread->depths);
    LIST_FREE(&thread->open);
}

void timeline_free(Timeline *timeline) {
    forget_replay(timeline);
    LIST_EACH (thread, &timeline->threads)
        if (*thread)
            free_thread(*thread);
    LIST_EACH (processor, &timeline->processors)
        row_free(&processor->row);
    LIST_FREE(&timeline->threads);
    LIST_FREE(&timeline->processors);
    LIST_FREE(&timeline->labels);
    levels_free(&timeline->levels);
    json_decref(timeline->facts);
    arena_free(&timeline->arena);
    *timeline = (Timeline){timeline->is_compensated, .keeps_no_bars = timeline->keeps_no_bars};
}
