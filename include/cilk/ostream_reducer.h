// OpenCilk's reducer for output, in C++: `cilk::ostream_reducer<char> out(std::cout);`. The text
// reaches the stream in its serial order. Views other than the leftmost have the default format.
#ifndef HEDDLE_CILK_OSTREAM_REDUCER_H
#define HEDDLE_CILK_OSTREAM_REDUCER_H

#include "cilk.h"

#ifdef __cplusplus
#include "../heddle/reducers/stream.h"

#include <new>

namespace __heddle {

template <class View> void __start_stream(void *view) {
    ::new (view) View();
}

template <class View> void __join_streams(void *left, void *right) {
    static_cast<View *>(left)->reduce(static_cast<View *>(right));
    static_cast<View *>(right)->~View();
}

} // namespace __heddle

namespace cilk {

template <class Char, class Traits = std::char_traits<Char>>
using ostream_view = __heddle::__stream_view<Char, Traits>;

template <class Char, class Traits = std::char_traits<Char>>
using ostream_reducer = ostream_view<Char, Traits>
    _Hyperobject(__heddle::__start_stream<ostream_view<Char, Traits>>,
                 __heddle::__join_streams<ostream_view<Char, Traits>>);

} // namespace cilk
#endif

#endif
