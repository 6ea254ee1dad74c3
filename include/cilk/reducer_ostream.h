// Cilk Plus's reducers for output, in C++. The text reaches the stream in its serial order.
#ifndef HEDDLE_CILK_REDUCER_OSTREAM_H
#define HEDDLE_CILK_REDUCER_OSTREAM_H

#include "../heddle/reducers/stream.h"
#include "reducer.h"

#include <iostream>

namespace cilk {

template <class Char, class Traits = std::char_traits<Char>>
using op_basic_ostream_view = __heddle::__stream_view<Char, Traits>;

// Each view starts with the format that the stream had when the reducer was made.
template <class Char, class Traits = std::char_traits<Char>, bool Align = false>
class op_basic_ostream : public monoid_base<op_basic_ostream_view<Char, Traits>> {
    typedef op_basic_ostream_view<Char, Traits> View;
    View __model;

  public:
    typedef std::basic_ostream<Char, Traits> ostream_type;

    explicit op_basic_ostream(const ostream_type &target) : __model(target) {}

    void identity(View *view) const {
        (::new (static_cast<void *>(view)) View())->__format_as(__model);
    }
    void reduce(View *left, View *right) const {
        left->reduce(right);
    }
    static void construct(op_basic_ostream *monoid, View *view, const ostream_type &target) {
        ::new (static_cast<void *>(monoid)) op_basic_ostream(target);
        ::new (static_cast<void *>(view)) View(target);
    }
};

typedef op_basic_ostream<char> op_ostream;
typedef op_basic_ostream<wchar_t> op_wostream;

class reducer_ostream : public __heddle::__older_reducer<reducer_ostream, op_ostream> {
  public:
    explicit reducer_ostream(const std::ostream &target) : __older_reducer(target) {}

    template <class Value> std::ostream &operator<<(const Value &value) {
        return get_reference() << value;
    }
    std::ostream &operator<<(std::ostream &(*manipulator)(std::ostream &)) {
        return get_reference() << manipulator;
    }
    std::ostream &get_reference() {
        return view();
    }
};

} // namespace cilk

#endif
