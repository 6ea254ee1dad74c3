// A reducer for sums, in C++: `cilk::opadd_reducer<long> total = 0;`.
#ifndef HEDDLE_CILK_OPADD_REDUCER_H
#define HEDDLE_CILK_OPADD_REDUCER_H

#include "cilk.h"

#ifdef __cplusplus
#include <new>

namespace cilk {

template <class T> void zero(void *view) {
    ::new (view) T();
}

template <class T> void plus(void *left, void *right) {
    *static_cast<T *>(left) += *static_cast<T *>(right);
    static_cast<T *>(right)->~T();
}

template <class T> using opadd_reducer = T _Hyperobject(zero<T>, plus<T>);

} // namespace cilk
#endif

#endif
