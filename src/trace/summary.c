#include "trace/summary.h"

#include "base/hash.h"
#include "tools/json.h"

#include <assert.h>

enum {
    SAMPLES_OVER_TIME = 60
};

static json_t *split_json(const uint64_t *spent) {
    return json_pack("{sf sf sf sf}", "work", seconds_of(spent[STATE_WORK]), "waiting",
                     seconds_of(spent[STATE_WAIT] + spent[STATE_BLOCKED]), "idle",
                     seconds_of(spent[STATE_IDLE]), "descheduled",
                     seconds_of(spent[STATE_DESCHEDULED]));
}

static void add_threads(json_t *summary, const Cast *cast, bool has_kernel_view) {
    json_t *threads = json_array();
    uint64_t all[STATE_COUNT] = {0}, switches = 0, preemptions = 0, migrations = 0, steals = 0;
    LIST_EACH (member, &cast->members) {
        const Thread *thread = member->thread;
        uint64_t spent[STATE_COUNT];
        for (State state = 0; state < STATE_COUNT; state++)
            all[state] += spent[state] = member_spent(member, state);
        json_t *entry = json_pack("{so so si si sf sf}", "name", json_text(member->name), "program",
                                  json_text(member->program), "process", thread->process, "id",
                                  thread->id, "start", seconds_of(thread->start - cast->start),
                                  "end", seconds_of(member->end - cast->start));
        json_object_update_new(entry, split_json(spent));
        json_set_count(entry, "context_switches", thread->switches);
        json_set_count(entry, "preemptions", thread->preemptions);
        json_set_count(entry, "migrations", thread->migrations);
        json_set_count(entry, "steals", thread->steals);
        json_array_append_new(threads, entry);
        switches += thread->switches;
        preemptions += thread->preemptions;
        migrations += thread->migrations;
        steals += thread->steals;
    }
    json_object_set_new(summary, "threads", threads);
    json_object_set_new(summary, "split", split_json(all));
    json_object_set_new(
        summary, "average_parallelism",
        json_real((double)all[STATE_WORK] / (double)later(1, cast->end - cast->start)));
    json_set_count(summary, "steals", steals);
    const char *const fields[] = {"context_switches", "preemptions", "migrations"};
    const uint64_t counts[] = {switches, preemptions, migrations};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_object_set_new(summary, fields[i],
                            has_kernel_view ? json_integer((json_int_t)counts[i]) : json_null());
}

static void add_parallelism(json_t *summary, const Timeline *timeline, const Cast *cast) {
    double means[SAMPLES_OVER_TIME];
    levels_sample(&timeline->levels, cast->start, cast->end, COUNT_OF(means), means);
    json_t *over_time = json_array(), *histogram = json_array();
    for (size_t i = 0; i < COUNT_OF(means); i++)
        json_array_append_new(over_time, json_real(means[i]));
    Totals spent = levels_histogram(&timeline->levels, cast->start, cast->end);
    LIST_EACH (time, &spent)
        json_array_append_new(histogram, json_real(seconds_of(*time)));
    LIST_FREE(&spent);
    json_object_set_new(summary, "parallelism", over_time);
    json_object_set_new(summary, "histogram", histogram);
}

// Several labels may be of one line: by inlining, or in several processes.
typedef struct {
    const char *kind;
    const Label *label; // the one with most time
    uint64_t time, count, longest, most;
} Line;

typedef struct {
    LIST(Line) list;
    Map indices;
} Lines;

static void add_line(Lines *lines, Line line) {
    const Label *label = line.label;
    const char *name = label->place.file && !kind_is_sensor(label->kind) ? NULL : label->name;
    uint64_t key = hash_number(
        hash_string(hash_string(hash_string(HASH_START, line.kind), name), label->place.file),
        label->place.line);
    if (!line.time && !line.count)
        return;
    if (!map_get(&lines->indices, key)) {
        LIST_ADD(&lines->list, (Line){line.kind, .label = label});
        map_set(&lines->indices, key, lines->list.count);
    }
    Line *sum = &lines->list.items[map_get(&lines->indices, key) - 1];
    *sum = (Line){line.kind,
                  line.time > sum->most ? label : sum->label,
                  sum->time + line.time,
                  sum->count + line.count,
                  later(sum->longest, line.longest),
                  later(sum->most, line.time)};
}

static int compare_lines(const void *one, const void *other) {
    const Line *a = one, *b = other;
    return (a->time < b->time) - (a->time > b->time);
}

static json_t *holder_json(const Timeline *timeline, const Cast *cast, const Label *wait) {
    if (!wait->holder)
        return json_null();
    json_t *holder =
        json_pack("{so}", "thread", json_text(cast_name(cast, timeline, wait->holder)));
    return json_set_place(holder, timeline->labels.items[wait->holder_label].place);
}

static json_t *lines_json(Lines *lines, const Timeline *timeline, const Cast *cast,
                          bool are_waits) {
    json_t *list = json_array();
    LIST_SORT(&lines->list, compare_lines);
    LIST_EACH (line, &lines->list) {
        json_t *entry = json_set_place(json_object(), line->label->place);
        json_object_update_new(
            entry, json_pack("{ss so sf sI}", "kind", line->kind, are_waits ? "function" : "name",
                             json_text(line->label->name), "seconds", seconds_of(line->time),
                             "count", (json_int_t)line->count));
        if (are_waits)
            json_object_update_new(entry,
                                   json_pack("{sf so}", "longest", seconds_of(line->longest),
                                             "holder", holder_json(timeline, cast, line->label)));
        json_array_append_new(list, entry);
    }
    LIST_FREE(&lines->list);
    map_free(&lines->indices);
    return list;
}

// While a trace grows, a thread may be in a wait that its label has yet to be charged with.
static void add_present_wait(Lines *waits, const Timeline *timeline, const Member *member) {
    const Thread *thread = member->thread;
    const Label *label = &timeline->labels.items[thread->charged];
    uint64_t time = member->end - earlier(member->end, thread->state_since);
    if (thread->state == STATE_WAIT)
        add_line(waits, (Line){kind_name(label->kind), label, time, .longest = time});
    else if (thread->state == STATE_BLOCKED)
        add_line(waits, (Line){"kernel", label, .time = time});
}

static void add_lines(json_t *summary, const Timeline *timeline, const Cast *cast) {
    Lines waits = {0}, sensors = {0};
    assert(timeline->labels.items); // the first stands for no place
    LIST_EACH (label, &timeline->labels) {
        if (kind_is_wait(label->kind))
            add_line(&waits, (Line){kind_name(label->kind), label, label->waiting, label->count,
                                    label->longest_wait, 0});
        if (kind_is_sensor(label->kind))
            add_line(&sensors,
                     (Line){kind_name(label->kind), label, label->total, .count = label->count});
        add_line(&waits, (Line){"kernel", label, label->blocked, .count = label->blocks});
    }
    LIST_EACH (member, &cast->members) {
        add_line(&waits,
                 (Line){"kernel", timeline->labels.items, .time = member->thread->unplaced_block});
        add_present_wait(&waits, timeline, member);
    }
    json_object_set_new(summary, "waits", lines_json(&waits, timeline, cast, true));
    json_object_set_new(summary, "sensors", lines_json(&sensors, timeline, cast, false));
}

static json_t *compensation_json(const Timeline *timeline, const Cast *cast) {
    double cost = 0, removed = 0;
    LIST_EACH (member, &cast->members) {
        removed += member->thread->own_cost;
        cost = cost > member->thread->cost ? cost : member->thread->cost;
    }
    return json_pack("{sf sf sf sf}", "seconds", seconds_of(cast->compensated_end - cast->start),
                     "removed", removed / 1e9, "event_cost", cost / 1e9, "paused",
                     seconds_of(timeline->paused));
}

json_t *trace_summarize(const Reader *reader) {
    const Timeline *timeline = &reader->timeline;
    Cast cast = cast_of(timeline);
    bool has_kernel_view = !*json_get_text(timeline->facts, "no_kernel_view");
    json_t *summary =
        json_pack("{ss sf si sI sI sb sb}", "title", json_get_text(timeline->facts, "title"),
                  "seconds", seconds_of(cast.end - cast.start), "cores", (int)timeline->cores,
                  "events", (json_int_t)timeline->events, "dropped", (json_int_t)timeline->dropped,
                  "has_kernel_view", has_kernel_view, "is_compensated", timeline->is_compensated);
    add_threads(summary, &cast, has_kernel_view);
    add_parallelism(summary, timeline, &cast);
    add_lines(summary, timeline, &cast);
    json_object_set_new(summary, "compensation", compensation_json(timeline, &cast));
    json_object_set_new(summary, "diagnoses", diagnose(timeline, &cast, summary));
    json_object_set_new(summary, "caveats", list_caveats(reader, summary));
    cast_free(&cast);
    return summary;
}
