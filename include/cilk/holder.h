// A value of which each stolen strand has a fresh one, for scratch space in C++. Both systems have
// a cilk::holder<T> in this header. OpenCilk's is used as the value itself, and Cilk Plus's through
// `h()`, `*h`, `h->` or `h.view()`. This one allows all of those.
#ifndef HEDDLE_CILK_HOLDER_H
#define HEDDLE_CILK_HOLDER_H

#include "cilk.h"

#ifdef __cplusplus
#include <new>
#include <type_traits>
#include <utility>

namespace cilk {

// Any but the first has the value after a sync be that of the last view in serial order.
enum holder_policy {
    holder_keep_indeterminate,
    holder_keep_last,
    holder_keep_last_copy,
    holder_keep_last_swap,
    holder_keep_last_move
};

} // namespace cilk

namespace __heddle {

// A base for what cannot be one.
template <class Type> struct __boxed {
    Type __value;

    __boxed() : __value() {}
    __boxed(const Type &value) : __value(value) {}
    operator Type &() {
        return __value;
    }

#define __HEDDLE_ASSIGNMENT(symbol)                                                                \
    template <class Given> Type &operator symbol(Given &&given) {                                  \
        return __value symbol std::forward<Given>(given);                                          \
    }
    // clang-format off
    __HEDDLE_ASSIGNMENT(+=) __HEDDLE_ASSIGNMENT(-=) __HEDDLE_ASSIGNMENT(*=) __HEDDLE_ASSIGNMENT(/=)
    __HEDDLE_ASSIGNMENT(%=) __HEDDLE_ASSIGNMENT(&=) __HEDDLE_ASSIGNMENT(|=) __HEDDLE_ASSIGNMENT(^=)
    __HEDDLE_ASSIGNMENT(<<=) __HEDDLE_ASSIGNMENT(>>=)
    // clang-format on
#undef __HEDDLE_ASSIGNMENT
};

template <class Type,
          class Base = typename std::conditional<std::is_class<Type>::value && !__is_final(Type),
                                                 Type, __boxed<Type>>::type>
struct __held : Base {
    using Base::Base;
    __held() : Base() {}
    __held(const Type &value) : Base(value) {}

    Type &view() {
        return *this;
    }
    Type &operator()() {
        return view();
    }
    Type &operator*() {
        return view();
    }
    Type *operator->() {
        return __builtin_addressof(view());
    }
};

template <class View> void __start_held(void *view) {
    ::new (view) View();
}

template <class View> void __keep_held(View &, View &, std::false_type) {}

template <class View> void __keep_held(View &left, View &right, std::true_type) {
    left.view() = std::move(right.view());
}

template <class View, cilk::holder_policy Policy> void __end_held(void *left, void *right) {
    __keep_held(*static_cast<View *>(left), *static_cast<View *>(right),
                std::integral_constant<bool, Policy != cilk::holder_keep_indeterminate>());
    static_cast<View *>(right)->~View();
}

} // namespace __heddle

namespace cilk {

template <class Type, holder_policy Policy = holder_keep_indeterminate>
using holder = __heddle::__held<Type>
    _Hyperobject(__heddle::__start_held<__heddle::__held<Type>>,
                 __heddle::__end_held<__heddle::__held<Type>, Policy>);

} // namespace cilk
#endif

#endif
