/* Ready-made reducers. Each macro names a type:
 *
 *     cilk_sum(long) total = 0;
 *     cilk_min(double) nearest = INFINITY;
 *     cilk_list found = {0};
 *     cilk_holder(struct scratch) scratch;
 */
#ifndef HEDDLE_CILK_REDUCERS_H
#define HEDDLE_CILK_REDUCERS_H

#include "../heddle/arithmetic.h"
#include "cilk.h"

#include <stdlib.h>

#define __HEDDLE_CALLBACKS(name, type, least, most, op)                                            \
    static __inline__ void __heddle_identity_##op##_##name(void *__view) {                         \
        *(type *)__view = __HEDDLE_IDENTITY_##op(least, most);                                     \
    }                                                                                              \
    static __inline__ void __heddle_reduce_##op##_##name(void *__left, void *__right) {            \
        __HEDDLE_FOLD_##op(*(type *)__left, *(type *)__right);                                     \
    }

__HEDDLE_EACH_NUMBER(__HEDDLE_CALLBACKS, opadd)
__HEDDLE_EACH_NUMBER(__HEDDLE_CALLBACKS, opmul)
__HEDDLE_EACH_NUMBER(__HEDDLE_CALLBACKS, min)
__HEDDLE_EACH_NUMBER(__HEDDLE_CALLBACKS, max)

#define __HEDDLE_CHOICE(name, type, least, most, prefix) , type : prefix##name
#define __HEDDLE_CHOOSE(type, prefix)                                                              \
    _Generic((type)0 __HEDDLE_EACH_NUMBER(__HEDDLE_CHOICE, prefix))
#define __HEDDLE_READY_MADE(type, op)                                                              \
    type cilk_reducer(__HEDDLE_CHOOSE(type, __heddle_identity_##op##_),                            \
                      __HEDDLE_CHOOSE(type, __heddle_reduce_##op##_))

/* For any of C's integer and floating types. */
#define cilk_sum(type) __HEDDLE_READY_MADE(type, opadd)
#define cilk_product(type) __HEDDLE_READY_MADE(type, opmul)
#define cilk_min(type) __HEDDLE_READY_MADE(type, min)
#define cilk_max(type) __HEDDLE_READY_MADE(type, max)

/* Scratch space that parallel strands never share. A new view is all zeros, and views are dropped,
 * not merged. */
#define cilk_holder(type) __typeof__(type) cilk_reducer(0, 0)

/* A list whose items end up in the order in which the serial program would have added them. */
struct cilk_list_node {
    struct cilk_list_node *next;
    char item[] __attribute__((__aligned__(16)));
};

struct cilk_list_view {
    struct cilk_list_node *first, *last;
    size_t length;
};

static __inline__ void __heddle_list_join(void *__left, void *__right) {
    struct cilk_list_view *__list = (struct cilk_list_view *)__left;
    const struct cilk_list_view *__more = (const struct cilk_list_view *)__right;
    if (!__more->first)
        return;
    *(__list->last ? &__list->last->next : &__list->first) = __more->first;
    __list->last = __more->last;
    __list->length += __more->length;
}

typedef struct cilk_list_view cilk_reducer(0, __heddle_list_join) cilk_list;

/* Adds an item of `size` bytes and returns it, for the caller to fill; NULL if memory runs out. */
static __inline__ void *cilk_list_add(struct cilk_list_view *__list, size_t __size) {
    struct cilk_list_view __one;
    if (__size > (size_t)-1 - sizeof *__one.first)
        return NULL;
    __one.first = __one.last = (struct cilk_list_node *)malloc(sizeof *__one.first + __size);
    if (!__one.first)
        return NULL;
    __one.first->next = NULL;
    __one.length = 1;
    __heddle_list_join(__list, &__one);
    return __one.first->item;
}

static __inline__ void *cilk_list_first(const struct cilk_list_view *__list) {
    return __list->first ? __list->first->item : NULL;
}

/* The item after one that cilk_list_add returned, or NULL. */
static __inline__ void *cilk_list_next(const void *__item) {
    struct cilk_list_node *__next = ((const struct cilk_list_node *)__item - 1)->next;
    return __next ? __next->item : NULL;
}

static __inline__ void cilk_list_clear(struct cilk_list_view *__list) {
    while (__list->first) {
        __list->last = __list->first;
        __list->first = __list->last->next;
        free(__list->last);
    }
    __list->last = NULL;
    __list->length = 0;
}

#endif
