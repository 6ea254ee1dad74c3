/* Cilk Plus's reducers for products. */
#ifndef HEDDLE_CILK_REDUCER_OPMUL_H
#define HEDDLE_CILK_REDUCER_OPMUL_H

#include "reducer.h"

__HEDDLE_PLUS_NUMBERS(__HEDDLE_PLUS_KIND, opmul)

#define CILK_C_REDUCER_OPMUL_TYPE(name) cilk_c_reducer_opmul_##name
#define CILK_C_REDUCER_OPMUL(object, name, value) __HEDDLE_PLUS_REDUCER(object, opmul, name, value)

#if defined(__cplusplus) && __cplusplus >= 201103L
#include "../heddle/reducers/arithmetic.h"
#endif

#endif
