#include "trace/row.h"

enum {
    GROUP_BARS = 64
};

// Boyer and Moore's vote for a majority, with weights.
static void vote(uint64_t *leader, uint64_t *lead, uint64_t value, uint64_t weight) {
    if (value == *leader) {
        *lead += weight;
    } else if (weight > *lead) {
        *leader = value;
        *lead = weight - *lead;
    } else {
        *lead -= weight;
    }
}

void row_add(BarRow *row, Bar bar) {
    if (row->count)
        bar.start = later(bar.start, row->groups.items[row->groups.count - 1].bar.end);
    bar.end = later(bar.end, bar.start);
    if (row->count++ % GROUP_BARS == 0) {
        LIST_ADD(&row->groups, (Group){{bar.start, bar.start, bar.value}, 0, row->bytes.count});
        row->lead = 0;
    }
    Group *group = &row->groups.items[row->groups.count - 1];
    uint8_t *at =
        number_put(bytes_reserve(&row->bytes, 3 * LONGEST_NUMBER), bar.start - group->bar.end);
    bytes_keep(&row->bytes, number_put(number_put(at, bar.end - bar.start), bar.value));
    group->bar.end = bar.end;
    group->busy += bar.end - bar.start;
    vote(&group->bar.value, &row->lead, bar.value, bar.end - bar.start);
}

void row_free(BarRow *row) {
    LIST_FREE(&row->bytes);
    LIST_FREE(&row->groups);
    row->count = 0;
}

bool row_next(RowCursor *cursor) {
    const BarRow *row = cursor->row;
    if (cursor->index == row->count)
        return false;
    if (cursor->index++ % GROUP_BARS == 0) {
        const Group *group = &row->groups.items[cursor->index / GROUP_BARS];
        cursor->at = row->bytes.items + group->offset;
        cursor->bar.end = group->bar.start;
    }
    cursor->bar.start = cursor->bar.end + number_take(&cursor->at);
    cursor->bar.end = cursor->bar.start + number_take(&cursor->at);
    cursor->bar.value = number_take(&cursor->at);
    return true;
}

typedef struct {
    Window window;
    Cells *cells;
    size_t first; // of those that are this row's
    uint64_t lead;
} Sampler;

static void take(Sampler *sampler, Cell cell) {
    Window window = sampler->window;
    if (cell.bar.end < window.from || cell.bar.start > window.to)
        return;
    Cells *cells = sampler->cells;
    Cell *last = cells->count > sampler->first ? &cells->items[cells->count - 1] : NULL;
    if (!last || cell.bar.end - cell.bar.start >= window.grain + (cell.count > 1) * window.grain ||
        cell.bar.start - last->bar.start >= 2 * window.grain ||
        cell.bar.start - last->bar.end >= window.grain ||
        (last->count == 1 && last->busy >= window.grain)) {
        LIST_ADD(cells, cell);
        sampler->lead = cell.busy;
        return;
    }
    last->bar.end = cell.bar.end;
    last->count += cell.count;
    last->busy += cell.busy;
    vote(&last->bar.value, &sampler->lead, cell.bar.value, cell.busy);
}

static size_t first_group_reaching(const BarRow *row, uint64_t time) {
    return LIST_BISECT(group, &row->groups, group->bar.end < time);
}

void row_sample(const BarRow *row, Window window, Cells *cells) {
    Sampler sampler = {window, cells, cells->count, 0};
    for (size_t i = first_group_reaching(row, window.from);
         i < row->groups.count && row->groups.items[i].bar.start <= window.to; i++) {
        const Group *group = &row->groups.items[i];
        uint64_t count = earlier(GROUP_BARS, row->count - i * GROUP_BARS);
        if (group->bar.end - group->bar.start < 2 * window.grain) {
            take(&sampler, (Cell){group->bar, count, group->busy});
            continue;
        }
        for (RowCursor cursor = {row, .index = i * GROUP_BARS}; count-- && row_next(&cursor);)
            take(&sampler, (Cell){cursor.bar, 1, cursor.bar.end - cursor.bar.start});
    }
}
