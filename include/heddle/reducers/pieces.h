// What the views of vectors and strings share. Part of cilk/reducer_vector.h and its kin.
#ifndef __HEDDLE_REDUCERS_PIECES_H
#define __HEDDLE_REDUCERS_PIECES_H

#include <iterator>
#include <list>
#include <utility>

namespace __heddle {

// A sequence that is joined only when its value is asked for, so that a reduce copies nothing.
template <class Sequence> class __pieces {
  public:
    typedef Sequence value_type;

    __pieces() {}
    template <class... Arguments>
    explicit __pieces(Arguments &&...arguments) : __last(std::forward<Arguments>(arguments)...) {}

    void reduce(__pieces *right) {
        if (right->__last.empty() && right->__earlier.empty())
            return;
        if (!__last.empty())
            __earlier.push_back(std::move(__last));
        __earlier.splice(__earlier.end(), right->__earlier);
        __last = std::move(right->__last);
    }

    void view_move_in(Sequence &value) {
        __earlier.clear();
        __last = std::move(value);
    }
    void view_move_out(Sequence &value) {
        value = std::move(view_get_reference());
        __last.clear();
    }
    void view_set_value(const Sequence &value) {
        __last = value;
        __earlier.clear();
    }
    const Sequence &view_get_value() const {
        return view_get_reference();
    }
    Sequence &view_get_reference() const {
        if (__earlier.empty())
            return __last;
        __earlier.push_back(std::move(__last));
        typename Sequence::size_type size = 0;
        for (const Sequence &piece : __earlier)
            size += piece.size();
        __last.clear();
        __last.reserve(size);
        for (; !__earlier.empty(); __earlier.pop_front())
            __last.insert(__last.end(), std::make_move_iterator(__earlier.front().begin()),
                          std::make_move_iterator(__earlier.front().end()));
        return __last;
    }

  protected:
    mutable Sequence __last;

  private:
    mutable std::list<Sequence> __earlier;
};

} // namespace __heddle

#endif
