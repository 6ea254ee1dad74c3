// Growable arrays. A zeroed list is empty.
//
//     LIST(int) numbers = {0};
//     LIST_ADD(&numbers, 7);
//     LIST_EACH (number, &numbers)
//         printf("%d\n", *number);
//     LIST_FREE(&numbers);
#pragma once

#include "base/memory.h"

#include <stdlib.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// The value is computed first, so it may read or grow the list.
#define LIST_ADD(list, ...)                                                                        \
    do {                                                                                           \
        __typeof__(*(list)->items) added_ = (__VA_ARGS__);                                         \
        if ((list)->count == (list)->capacity) {                                                   \
            (list)->capacity = (list)->capacity ? 2 * (list)->capacity : 8;                        \
            (list)->items = memory_resize((list)->items, (list)->capacity, sizeof added_);         \
        }                                                                                          \
        (list)->items[(list)->count++] = added_;                                                   \
    } while (0)

// `item` points at each element in turn. The list must not grow meanwhile.
#define LIST_EACH(item, list)                                                                      \
    for (__typeof__(*(list)->items) *item = (list)->items;                                         \
         item && item < (list)->items + (list)->count; item++)

// -1, 0 or 1, for a sort. Each number is evaluated twice.
#define COMPARE(one, other) (((one) > (other)) - ((one) < (other)))

#define LIST_SORT(list, compare)                                                                   \
    ((list)->count ? qsort((list)->items, (list)->count, sizeof *(list)->items, compare) : (void)0)

// The number of elements for which `condition` holds, where those come before all others. `item`
// points at the one that is being tried.
#define LIST_BISECT(item, list, condition)                                                         \
    ({                                                                                             \
        size_t low_ = 0, high_ = (list)->count;                                                    \
        while (low_ < high_) {                                                                     \
            size_t middle_ = low_ + (high_ - low_) / 2;                                            \
            const __typeof__(*(list)->items) *item = &(list)->items[middle_];                      \
            if (condition)                                                                         \
                low_ = middle_ + 1;                                                                \
            else                                                                                   \
                high_ = middle_;                                                                   \
        }                                                                                          \
        low_;                                                                                      \
    })

#define LIST_FREE(list)                                                                            \
    do {                                                                                           \
        free((list)->items);                                                                       \
        (list)->items = NULL;                                                                      \
        (list)->count = (list)->capacity = 0;                                                      \
    } while (0)
