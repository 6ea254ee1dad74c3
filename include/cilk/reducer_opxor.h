/* Cilk Plus's reducers for bitwise exclusive or. */
#ifndef HEDDLE_CILK_REDUCER_OPXOR_H
#define HEDDLE_CILK_REDUCER_OPXOR_H

#include "reducer.h"

__HEDDLE_PLUS_INTEGERS(__HEDDLE_PLUS_KIND, opxor)

#define CILK_C_REDUCER_OPXOR_TYPE(name) cilk_c_reducer_opxor_##name
#define CILK_C_REDUCER_OPXOR(object, name, value) __HEDDLE_PLUS_REDUCER(object, opxor, name, value)

#if defined(__cplusplus) && __cplusplus >= 201103L
#include "../heddle/reducers/arithmetic.h"
#endif

#endif
