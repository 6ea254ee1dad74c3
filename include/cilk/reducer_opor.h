/* Cilk Plus's reducers for bitwise or. */
#ifndef HEDDLE_CILK_REDUCER_OPOR_H
#define HEDDLE_CILK_REDUCER_OPOR_H

#include "reducer.h"

__HEDDLE_PLUS_INTEGERS(__HEDDLE_PLUS_KIND, opor)

#define CILK_C_REDUCER_OPOR_TYPE(name) cilk_c_reducer_opor_##name
#define CILK_C_REDUCER_OPOR(object, name, value) __HEDDLE_PLUS_REDUCER(object, opor, name, value)

#if defined(__cplusplus) && __cplusplus >= 201103L
#include "../heddle/reducers/arithmetic.h"
#endif

#endif
