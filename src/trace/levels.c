#include "trace/levels.h"

enum {
    STEPS_PER_MILESTONE = 1024,
    MORE_PER_LEVEL = 32, // so that the totals of many threads stay smaller than the steps
};

static void move_to(Point *point, uint64_t time, Totals *spent) {
    while (spent && spent->count <= point->level)
        LIST_ADD(spent, 0);
    if (spent)
        spent->items[point->level] += time - point->time;
    point->area += (time - point->time) * point->level;
    point->time = time;
}

void levels_step(Levels *levels, uint64_t time, bool is_up) {
    Point *end = &levels->end;
    time = later(time, end->time);
    uint8_t *at = bytes_reserve(&levels->steps, LONGEST_NUMBER);
    bytes_keep(&levels->steps, number_put(at, (time - end->time) * 2 + is_up));
    move_to(end, time, &levels->spent);
    end->level += is_up ? 1U : -1U;
    end->offset = levels->steps.count;
    if (++levels->since_milestone < STEPS_PER_MILESTONE + MORE_PER_LEVEL * levels->spent.count)
        return;
    levels->since_milestone = 0;
    LIST_ADD(&levels->milestones, (Milestone){*end, levels->totals.count});
    LIST_EACH (total, &levels->spent)
        LIST_ADD(&levels->totals, *total);
}

void levels_free(Levels *levels) {
    LIST_FREE(&levels->steps);
    LIST_FREE(&levels->spent);
    LIST_FREE(&levels->totals);
    LIST_FREE(&levels->milestones);
    *levels = (Levels){0};
}

static size_t milestones_until(const Levels *levels, uint64_t time) {
    return LIST_BISECT(milestone, &levels->milestones, milestone->point.time <= time);
}

// Stops at the last step that is no later than `time`.
static void walk(const Levels *levels, Point *point, uint64_t time, Totals *spent) {
    while (point->offset < levels->steps.count) {
        const uint8_t *at = levels->steps.items + point->offset;
        uint64_t step = number_take(&at);
        if (point->time + step / 2 > time)
            return;
        move_to(point, point->time + step / 2, spent);
        point->level += step % 2 ? 1U : -1U;
        point->offset = (size_t)(at - levels->steps.items);
    }
}

static uint64_t area_until(const Levels *levels, Point *point, uint64_t time) {
    size_t count = milestones_until(levels, time);
    if (count && levels->milestones.items[count - 1].point.offset > point->offset)
        *point = levels->milestones.items[count - 1].point;
    walk(levels, point, time, NULL);
    return point->area + (time - point->time) * point->level;
}

void levels_sample(const Levels *levels, uint64_t from, uint64_t to, size_t count, double *means) {
    Point point = {0};
    uint64_t start = from, before = area_until(levels, &point, from);
    for (size_t i = 0; i < count; i++) {
        uint64_t end = from + (uint64_t)((double)(to - from) * (double)(i + 1) / (double)count);
        uint64_t area = area_until(levels, &point, end);
        means[i] = end > start ? (double)(area - before) / (double)(end - start) : point.level;
        start = end;
        before = area;
    }
}

static Totals spent_until(const Levels *levels, uint64_t time) {
    Totals spent = {0};
    Point point = {0};
    size_t count = milestones_until(levels, time);
    if (count) {
        const Milestone *last = &levels->milestones.items[count - 1];
        size_t end = count < levels->milestones.count ? last[1].first_total : levels->totals.count;
        for (size_t i = last->first_total; i < end; i++)
            LIST_ADD(&spent, levels->totals.items[i]);
        point = last->point;
    }
    walk(levels, &point, time, &spent);
    move_to(&point, time, &spent);
    return spent;
}

Totals levels_histogram(const Levels *levels, uint64_t from, uint64_t to) {
    Totals before = spent_until(levels, from), spent = spent_until(levels, to);
    for (size_t i = 0; i < before.count && i < spent.count; i++)
        spent.items[i] -= before.items[i];
    while (spent.count > 1 && !spent.items[spent.count - 1])
        spent.count--;
    LIST_FREE(&before);
    return spent;
}
