/* Cilk Plus's reducers for the least and the greatest value, and for where it first occurs. */
#ifndef HEDDLE_CILK_REDUCER_MIN_MAX_H
#define HEDDLE_CILK_REDUCER_MIN_MAX_H

#include "reducer.h"

#define __HEDDLE_BEATS_min <
#define __HEDDLE_BEATS_max >

#define __HEDDLE_PLUS_INDEX_KIND(name, type, least, most, op)                                      \
    typedef struct {                                                                               \
        ptrdiff_t index;                                                                           \
        type value;                                                                                \
    } cilk_c_reducer_##op##_index_view_##name;                                                     \
    typedef CILK_C_DECLARE_REDUCER(cilk_c_reducer_##op##_index_view_##name)                        \
        cilk_c_reducer_##op##_index_##name;                                                        \
    static __inline__ void cilk_c_reducer_##op##_index_identity_##name(void *__key, void *__to) {  \
        cilk_c_reducer_##op##_index_view_##name __view = {0, __HEDDLE_IDENTITY_##op(least, most)}; \
        (void)__key;                                                                               \
        *(__typeof__(&__view))__to = __view;                                                       \
    }                                                                                              \
    static __inline__ void cilk_c_reducer_##op##_index_reduce_##name(void *__key, void *__to,      \
                                                                     void *__from) {               \
        cilk_c_reducer_##op##_index_view_##name *__left = (__typeof__(__left))__to;                \
        (void)__key;                                                                               \
        if (((__typeof__(__left))__from)->value __HEDDLE_BEATS_##op __left->value)                 \
            *__left = *(__typeof__(__left))__from;                                                 \
    }

__HEDDLE_PLUS_NUMBERS(__HEDDLE_PLUS_KIND, min)
__HEDDLE_PLUS_NUMBERS(__HEDDLE_PLUS_KIND, max)
__HEDDLE_PLUS_NUMBERS(__HEDDLE_PLUS_INDEX_KIND, min)
__HEDDLE_PLUS_NUMBERS(__HEDDLE_PLUS_INDEX_KIND, max)

#define __HEDDLE_PLUS_OFFER(reducer, op, offered)                                                  \
    do {                                                                                           \
        __typeof__((reducer).value) *__view = &REDUCER_VIEW(reducer), __offered = (offered);       \
        __HEDDLE_FOLD_##op(*__view, __offered);                                                    \
    } while (0)

#define __HEDDLE_PLUS_OFFER_AT(reducer, op, at, offered)                                           \
    do {                                                                                           \
        __typeof__((reducer).value) *__view = &REDUCER_VIEW(reducer);                              \
        __typeof__(__view->value) __offered = (offered);                                           \
        if (__offered __HEDDLE_BEATS_##op __view->value) {                                         \
            __view->index = (at);                                                                  \
            __view->value = __offered;                                                             \
        }                                                                                          \
    } while (0)

#define CILK_C_REDUCER_MIN_TYPE(name) cilk_c_reducer_min_##name
#define CILK_C_REDUCER_MIN(object, name, value) __HEDDLE_PLUS_REDUCER(object, min, name, value)
#define CILK_C_REDUCER_MIN_CALC(reducer, value) __HEDDLE_PLUS_OFFER(reducer, min, value)
#define CILK_C_REDUCER_MIN_INDEX_TYPE(name) cilk_c_reducer_min_index_##name
#define CILK_C_REDUCER_MIN_INDEX_VIEW(name) cilk_c_reducer_min_index_view_##name
#define CILK_C_REDUCER_MIN_INDEX(object, name, value)                                              \
    __HEDDLE_PLUS_REDUCER(object, min_index, name, {0, value})
#define CILK_C_REDUCER_MIN_INDEX_CALC(reducer, index, value)                                       \
    __HEDDLE_PLUS_OFFER_AT(reducer, min, index, value)

#define CILK_C_REDUCER_MAX_TYPE(name) cilk_c_reducer_max_##name
#define CILK_C_REDUCER_MAX(object, name, value) __HEDDLE_PLUS_REDUCER(object, max, name, value)
#define CILK_C_REDUCER_MAX_CALC(reducer, value) __HEDDLE_PLUS_OFFER(reducer, max, value)
#define CILK_C_REDUCER_MAX_INDEX_TYPE(name) cilk_c_reducer_max_index_##name
#define CILK_C_REDUCER_MAX_INDEX_VIEW(name) cilk_c_reducer_max_index_view_##name
#define CILK_C_REDUCER_MAX_INDEX(object, name, value)                                              \
    __HEDDLE_PLUS_REDUCER(object, max_index, name, {0, value})
#define CILK_C_REDUCER_MAX_INDEX_CALC(reducer, index, value)                                       \
    __HEDDLE_PLUS_OFFER_AT(reducer, max, index, value)

#if defined(__cplusplus) && __cplusplus >= 201103L
#include "../heddle/reducers/min_max.h"
#endif

#endif
