/* Cilk Plus's reducers for C. A reducer is a struct whose member `value` is the leftmost view. */
#ifndef HEDDLE_CILK_REDUCER_H
#define HEDDLE_CILK_REDUCER_H

#include "../heddle/arithmetic.h"
#include "../heddle/plus_reducer.h"

#include <stddef.h>

#define CILK_C_DECLARE_REDUCER(type)                                                               \
    struct {                                                                                       \
        __cilkrts_hyperobject_base __cilkrts_hyperbase;                                            \
        __typeof__(type) value;                                                                    \
    }

#define CILK_C_INIT_REDUCER(type, reduce, identity, destroy, ...)                                  \
    { {{__HEDDLE_PLUS_IDENTITY, 0}, reduce, identity, destroy}, __VA_ARGS__ }

/* A local reducer needs these around its use. A global one does not. */
#define CILK_C_REGISTER_REDUCER(reducer)                                                           \
    ((void)__heddle_reducers_begin(&(reducer).value, sizeof(reducer).value))
#define CILK_C_UNREGISTER_REDUCER(reducer)                                                         \
    ((void)__heddle_reducers_end(&(reducer).value, sizeof(reducer).value))

#ifdef __HEDDLE_SERIAL__
#define REDUCER_VIEW(reducer) ((reducer).value)
#else
#define REDUCER_VIEW(reducer)                                                                      \
    (*(__typeof__((reducer).value) *)__heddle_view(                                                \
        &(reducer).value, sizeof(reducer).value, __alignof__((reducer).value),                     \
        &(reducer).__cilkrts_hyperbase.__monoid, __heddle_epoch))
#endif

static __inline__ void __cilkrts_hyperobject_noop_destroy(void *__reducer, void *__view) {
    (void)__reducer, (void)__view;
}

/* What reducer_opadd.h and its kin are made of. Cilk Plus has two more names for types. */
/* clang-format off */
#define __HEDDLE_PLUS_ALIASES(row, op)                                                             \
    row(unsigned, unsigned, 0, UINT_MAX, op)                                                       \
    row(wchar_t, wchar_t, __WCHAR_MIN__, __WCHAR_MAX__, op)
/* clang-format on */
#define __HEDDLE_PLUS_INTEGERS(row, op)                                                            \
    __HEDDLE_EACH_INTEGER(row, op) __HEDDLE_PLUS_ALIASES(row, op)
#define __HEDDLE_PLUS_NUMBERS(row, op) __HEDDLE_EACH_NUMBER(row, op) __HEDDLE_PLUS_ALIASES(row, op)

#ifndef __WCHAR_MIN__
#define __WCHAR_MIN__ ((wchar_t)-1 < 0 ? -__WCHAR_MAX__ - 1 : 0)
#endif

#define __HEDDLE_PLUS_KIND(name, type, least, most, op)                                            \
    typedef CILK_C_DECLARE_REDUCER(type) cilk_c_reducer_##op##_##name;                             \
    static __inline__ void cilk_c_reducer_##op##_identity_##name(void *__key, void *__view) {      \
        (void)__key;                                                                               \
        *(type *)__view = __HEDDLE_IDENTITY_##op(least, most);                                     \
    }                                                                                              \
    static __inline__ void cilk_c_reducer_##op##_reduce_##name(void *__key, void *__left,          \
                                                               void *__right) {                    \
        (void)__key;                                                                               \
        __HEDDLE_FOLD_##op(*(type *)__left, *(type *)__right);                                     \
    }

#define __HEDDLE_PLUS_REDUCER(object, op, name, ...)                                               \
    cilk_c_reducer_##op##_##name object =                                                          \
        CILK_C_INIT_REDUCER(, cilk_c_reducer_##op##_reduce_##name,                                 \
                            cilk_c_reducer_##op##_identity_##name, 0, __VA_ARGS__)

#if defined(__cplusplus) && __cplusplus >= 201103L
#include "../heddle/reducers/reducer.h"
#endif

#endif
