/* The Cilk keywords. */
#ifndef HEDDLE_CILK_H
#define HEDDLE_CILK_H

/* A build may already have defined them away, to get the serial elision. */
#ifndef cilk_spawn
#define cilk_spawn _Cilk_spawn
#endif
#ifndef cilk_sync
#define cilk_sync _Cilk_sync
#endif
#ifndef cilk_scope
#define cilk_scope _Cilk_scope
#endif
#ifndef cilk_for
#define cilk_for _Cilk_for
#endif
#ifndef cilk_reducer
#define cilk_reducer _Hyperobject
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L && !defined(__HEDDLE_SERIAL__)
#include "../heddle/cxx/lowering.h"
#endif

#endif
