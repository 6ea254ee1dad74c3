/* Cilk Plus's reducers for bitwise and. */
#ifndef HEDDLE_CILK_REDUCER_OPAND_H
#define HEDDLE_CILK_REDUCER_OPAND_H

#include "reducer.h"

__HEDDLE_PLUS_INTEGERS(__HEDDLE_PLUS_KIND, opand)

#define CILK_C_REDUCER_OPAND_TYPE(name) cilk_c_reducer_opand_##name
#define CILK_C_REDUCER_OPAND(object, name, value) __HEDDLE_PLUS_REDUCER(object, opand, name, value)

#if defined(__cplusplus) && __cplusplus >= 201103L
#include "../heddle/reducers/arithmetic.h"
#endif

#endif
