/* Cilk Plus's reducers for sums. */
#ifndef HEDDLE_CILK_REDUCER_OPADD_H
#define HEDDLE_CILK_REDUCER_OPADD_H

#include "reducer.h"

__HEDDLE_PLUS_NUMBERS(__HEDDLE_PLUS_KIND, opadd)

#define CILK_C_REDUCER_OPADD_TYPE(name) cilk_c_reducer_opadd_##name
#define CILK_C_REDUCER_OPADD(object, name, value) __HEDDLE_PLUS_REDUCER(object, opadd, name, value)

#if defined(__cplusplus) && __cplusplus >= 201103L
#include "../heddle/reducers/arithmetic.h"
#endif

#endif
