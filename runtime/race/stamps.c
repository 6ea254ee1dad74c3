// The collector. Its cost is one pass over the shadow, so it runs once for every few cells' worth
// of new stamps.
#include "race/stamps.h"

#include "race/classes.h"
#include "race/deadlocks.h"
#include "race/iterations.h"
#include "race/records.h"
#include "race/shadow.h"
#include "race/sharing.h"
#include "race/strand.h"

enum {
    LEAST_STAMPS = 1 << 17,
    CELLS_PER_STAMP = 4
};

Stamps stamps;

// While collecting. Each old stamp's path is overwritten by its successor.
static Path *new_paths;
static Stamp *latest_stamp_of_path;

static void restamp(Stamp start, Stamp end, Stamp class_start) {
    for (Stamp old = start; old < end; old++) {
        Path path = stamps.paths[old];
        if (latest_stamp_of_path[path] < class_start) {
            new_paths[order.next] = path;
            latest_stamp_of_path[path] = order.next++;
        }
        stamps.paths[old] = latest_stamp_of_path[path];
    }
}

// Address space for any number of stamps.
static size_t table_size(void) {
    return (size_t)INT32_MAX * sizeof(Path);
}

static Stamp next_limit(void) {
    size_t limit = LEAST_STAMPS + shadow_cell_count() / CELLS_PER_STAMP + 2UL * order.next +
                   8UL * history_list_count() + 4UL * knowledge_latest();
    if (order.next > INT32_MAX / 2)
        records_give_up(RECORD_NO_MEMORY);
    return limit < INT32_MAX ? (Stamp)limit : INT32_MAX;
}

void stamps_collect(void) {
    new_paths = pages_reserve(table_size());
    if (stamps.paths) {
        size_t size = (path_latest() + 1UL) * sizeof(Stamp);
        latest_stamp_of_path = pages_reserve(size);
        classes_compact(restamp);
        pages_release(latest_stamp_of_path, size);

        shadow_restamp(stamps.paths);
        deadlocks_restamp(stamps.paths);
        sharing_restamp(stamps.paths);
        iterations_forget();
        pages_release(stamps.paths, table_size());
    }
    stamps = (Stamps){new_paths, next_limit()};
    strand_begin();
}

void stamps_tidy(void) {
    if (stamps_exhausted() || intervals_effort > shadow_cell_count() / 2 + stamps.limit +
                                                     16UL * knowledge_latest() + 2 * intervals_kept)
        stamps_collect();
}
