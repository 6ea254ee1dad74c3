// The monoids of the least and the greatest value. Of equal values, the first in serial order is
// kept. Part of cilk/reducer_min_max.h.
#ifndef __HEDDLE_REDUCERS_MIN_MAX_H
#define __HEDDLE_REDUCERS_MIN_MAX_H

#include "reducer.h"

extern "C++" {
#include <functional>

namespace __heddle {

struct __no_index {};

// A view with no value yet is the identity, so a type needs no least or greatest value.
template <class Index, class Type, class Compare, bool IsMax> class __extreme {
  public:
    explicit __extreme(const Compare &compare)
        : __compare(compare), __index(), __value(), __is_set(false) {}

    bool is_set() const {
        return __is_set;
    }
    const Type &get_reference() const {
        return __value;
    }
    const Index &get_index_reference() const {
        return __index;
    }
    void reduce(const __extreme *right) {
        if (right->__is_set)
            __offer(right->__index, right->__value);
    }

    void __set(const Index &index, const Type &value) {
        __index = index;
        __value = value;
        __is_set = true;
    }
    void __offer(const Index &index, const Type &value) {
        if (!__is_set || (IsMax ? __compare(__value, value) : __compare(value, __value)))
            __set(index, value);
    }

    Compare __compare;

  protected:
    Index __index;
    Type __value;
    bool __is_set;
};

// The right side of `*r = max_of(*r, x)`.
template <class Index, class Type, class Compare, bool IsMax> struct __offers {
    __extreme<Index, Type, Compare, IsMax> __best;
};

template <class Type, class Compare, bool IsMax>
class __value_view : public __extreme<__no_index, Type, Compare, IsMax> {
    typedef __extreme<__no_index, Type, Compare, IsMax> __base;

  public:
    typedef Type value_type;

    explicit __value_view(const Compare &compare = Compare()) : __base(compare) {}
    explicit __value_view(const Type &value, const Compare &compare = Compare()) : __base(compare) {
        view_set_value(value);
    }

    template <bool If = IsMax>
    typename std::enable_if<If, __value_view &>::type calc_max(const Type &value) {
        this->__offer({}, value);
        return *this;
    }
    template <bool If = !IsMax>
    typename std::enable_if<If, __value_view &>::type calc_min(const Type &value) {
        this->__offer({}, value);
        return *this;
    }
    __value_view &operator=(const __offers<__no_index, Type, Compare, IsMax> &offers) {
        this->reduce(&offers.__best);
        return *this;
    }

    void view_set_value(const Type &value) {
        this->__set({}, value);
    }
    void view_move_in(Type &value) {
        view_set_value(value);
    }
    void view_move_out(Type &value) {
        value = std::move(this->__value);
    }
    const Type &view_get_value() const {
        return this->__value;
    }
    Type &view_get_reference() {
        return this->__value;
    }
    const Type &view_get_reference() const {
        return this->__value;
    }
};

template <class Index, class Type, class Compare, bool IsMax>
class __index_view : public __extreme<Index, Type, Compare, IsMax> {
    typedef __extreme<Index, Type, Compare, IsMax> __base;

  public:
    typedef std::pair<Index, Type> value_type;

    explicit __index_view(const Compare &compare = Compare()) : __base(compare) {}
    explicit __index_view(const value_type &pair, const Compare &compare = Compare())
        : __index_view(pair.first, pair.second, compare) {}
    __index_view(const Index &index, const Type &value, const Compare &compare = Compare())
        : __base(compare) {
        this->__set(index, value);
    }

    template <bool If = IsMax>
    typename std::enable_if<If, __index_view &>::type calc_max(const Index &index,
                                                               const Type &value) {
        this->__offer(index, value);
        return *this;
    }
    template <bool If = !IsMax>
    typename std::enable_if<If, __index_view &>::type calc_min(const Index &index,
                                                               const Type &value) {
        this->__offer(index, value);
        return *this;
    }
    __index_view &operator=(const __offers<Index, Type, Compare, IsMax> &offers) {
        this->reduce(&offers.__best);
        return *this;
    }

    void view_set_value(const value_type &pair) {
        this->__set(pair.first, pair.second);
    }
    void view_move_in(value_type &pair) {
        view_set_value(pair);
    }
    void view_move_out(value_type &pair) {
        pair = view_get_value();
    }
    value_type view_get_value() const {
        return value_type(this->__index, this->__value);
    }
};

// Every view compares as the leftmost does.
template <class View, class Compare> class __extreme_monoid : public cilk::monoid_with_view<View> {
    Compare __compare;

  public:
    explicit __extreme_monoid(const Compare &compare) : __compare(compare) {}

    void identity(View *view) const {
        ::new (static_cast<void *>(view)) View(__compare);
    }
    template <class Monoid, class... Arguments>
    static void construct(Monoid *monoid, View *view, Arguments &&...arguments) {
        ::new (static_cast<void *>(view)) View(std::forward<Arguments>(arguments)...);
        ::new (static_cast<void *>(monoid)) Monoid(view->__compare);
    }
};

template <class Type> struct __given { typedef Type type; };

// What has been offered so far, by a view, an older reducer or an inner max_of.
template <class Index, class Type, class Compare, bool IsMax>
__offers<Index, Type, Compare, IsMax>
__offered(const __extreme<Index, Type, Compare, IsMax> &view) {
    return {__extreme<Index, Type, Compare, IsMax>(view.__compare)};
}
template <class Monoid>
auto __offered(const cilk::reducer<Monoid> &reducer) -> decltype(__offered(reducer.view())) {
    return __offered(reducer.view());
}
template <class Index, class Type, class Compare, bool IsMax>
__offers<Index, Type, Compare, IsMax>
__offered(const __offers<Index, Type, Compare, IsMax> &offers) {
    return offers;
}

template <bool IsMax, class Index, class Type, class Compare>
__offers<Index, Type, Compare, IsMax> __offer(__offers<Index, Type, Compare, IsMax> offers,
                                              const typename __given<Index>::type &index,
                                              const typename __given<Type>::type &value) {
    offers.__best.__offer(index, value);
    return offers;
}

} // namespace __heddle

#define __HEDDLE_EXTREME(word, is_max)                                                             \
    template <class Type, class Compare = std::less<Type>>                                         \
    using op_##word##_view = __heddle::__value_view<Type, Compare, is_max>;                        \
    template <class Index, class Type, class Compare = std::less<Type>>                            \
    using op_##word##_index_view = __heddle::__index_view<Index, Type, Compare, is_max>;           \
                                                                                                   \
    template <class Type, class Compare = std::less<Type>, bool Align = false>                     \
    struct op_##word : __heddle::__extreme_monoid<op_##word##_view<Type, Compare>, Compare> {      \
        using op_##word::__extreme_monoid::__extreme_monoid;                                       \
    };                                                                                             \
    template <class Index, class Type, class Compare = std::less<Type>, bool Align = false>        \
    struct op_##word##_index                                                                       \
        : __heddle::__extreme_monoid<op_##word##_index_view<Index, Type, Compare>, Compare> {      \
        using op_##word##_index::__extreme_monoid::__extreme_monoid;                               \
    };                                                                                             \
                                                                                                   \
    template <class Held, class Value>                                                             \
    auto word##_of(const Held &held, const Value &value)->decltype(__heddle::__offered(held)) {    \
        return __heddle::__offer<is_max>(__heddle::__offered(held), __heddle::__no_index(),        \
                                         value);                                                   \
    }                                                                                              \
    template <class Value, class Held>                                                             \
    auto word##_of(const Value &value, const Held &held, int = 0, int = 0)                         \
        ->decltype(__heddle::__offered(held)) {                                                    \
        return word##_of(held, value);                                                             \
    }                                                                                              \
    template <class Held, class Index, class Value>                                                \
    auto word##_of(const Held &held, const Index &index, const Value &value)                       \
        ->decltype(__heddle::__offered(held)) {                                                    \
        return __heddle::__offer<is_max>(__heddle::__offered(held), index, value);                 \
    }                                                                                              \
    template <class Index, class Value, class Held>                                                \
    auto word##_of(const Index &index, const Value &value, const Held &held, int = 0)              \
        ->decltype(__heddle::__offered(held)) {                                                    \
        return word##_of(held, index, value);                                                      \
    }                                                                                              \
                                                                                                   \
    template <class Type, class Compare = std::less<Type>>                                         \
    class reducer_##word : public __heddle::__older_reducer<reducer_##word<Type, Compare>,         \
                                                            op_##word<Type, Compare>> {            \
      public:                                                                                      \
        using reducer_##word::__older_reducer::__older_reducer;                                    \
        bool is_set() const {                                                                      \
            return this->view().is_set();                                                          \
        }                                                                                          \
        reducer_##word &calc_##word(const Type &value) {                                           \
            this->view().calc_##word(value);                                                       \
            return *this;                                                                          \
        }                                                                                          \
        reducer_##word &                                                                           \
        operator=(const __heddle::__offers<__heddle::__no_index, Type, Compare, is_max> &offers) { \
            this->view() = offers;                                                                 \
            return *this;                                                                          \
        }                                                                                          \
    };                                                                                             \
                                                                                                   \
    template <class Index, class Type, class Compare = std::less<Type>>                            \
    class reducer_##word##_index                                                                   \
        : public __heddle::__older_reducer<reducer_##word##_index<Index, Type, Compare>,           \
                                           op_##word##_index<Index, Type, Compare>> {              \
      public:                                                                                      \
        using reducer_##word##_index::__older_reducer::__older_reducer;                            \
        bool is_set() const {                                                                      \
            return this->view().is_set();                                                          \
        }                                                                                          \
        const Type &get_value() const {                                                            \
            return this->view().get_reference();                                                   \
        }                                                                                          \
        const Type &get_reference() const {                                                        \
            return get_value();                                                                    \
        }                                                                                          \
        const Index &get_index() const {                                                           \
            return this->view().get_index_reference();                                             \
        }                                                                                          \
        void set_value(const Index &index, const Type &value) {                                    \
            this->view().__set(index, value);                                                      \
        }                                                                                          \
        reducer_##word##_index &calc_##word(const Index &index, const Type &value) {               \
            this->view().calc_##word(index, value);                                                \
            return *this;                                                                          \
        }                                                                                          \
        reducer_##word##_index &                                                                   \
        operator=(const __heddle::__offers<Index, Type, Compare, is_max> &offers) {                \
            this->view() = offers;                                                                 \
            return *this;                                                                          \
        }                                                                                          \
    };

namespace cilk {
__HEDDLE_EXTREME(min, false)
__HEDDLE_EXTREME(max, true)
} // namespace cilk

// So that an unqualified call finds them from a view.
namespace __heddle {
using cilk::max_of;
using cilk::min_of;
} // namespace __heddle
}

#undef __HEDDLE_EXTREME

#endif
