// The monoids of +, *, &, | and ^. Part of cilk/reducer_opadd.h and its kin.
#ifndef __HEDDLE_REDUCERS_ARITHMETIC_H
#define __HEDDLE_REDUCERS_ARITHMETIC_H

#include "reducer.h"

extern "C++" {
namespace __heddle {

// The right side of `*r = *r + a - b`: a view of its own, which gathers the other operands.
template <class View> struct __operands { View __rest; };

template <class Type> Type __all_ones(const Type &zero) {
    return static_cast<Type>(~zero);
}
inline bool __all_ones(bool) {
    return true;
}

} // namespace __heddle

// A view has only the operators that keep it a monoid. `Self` adds them with this.
#define __HEDDLE_VIEW_OPERATOR(Self, symbol, assignment)                                           \
    Self &operator assignment(const Type &operand) {                                               \
        this->m_value assignment operand;                                                          \
        return *this;                                                                              \
    }                                                                                              \
    __heddle::__operands<Self> operator symbol(const Type &operand) const {                        \
        return __heddle::__operands<Self>() symbol operand;                                        \
    }                                                                                              \
    friend __heddle::__operands<Self> operator symbol(__heddle::__operands<Self> earlier,          \
                                                      const Type &operand) {                       \
        earlier.__rest assignment operand;                                                         \
        return earlier;                                                                            \
    }

#define __HEDDLE_VIEW(Self, identity, symbol, assignment)                                          \
  public:                                                                                          \
    Self() : scalar_view<Type>(identity) {}                                                        \
    explicit Self(const Type &value) : scalar_view<Type>(value) {}                                 \
    void reduce(const Self *right) {                                                               \
        this->m_value assignment right->m_value;                                                   \
    }                                                                                              \
    Self &operator=(const __heddle::__operands<Self> &operands) {                                  \
        reduce(&operands.__rest);                                                                  \
        return *this;                                                                              \
    }                                                                                              \
    __HEDDLE_VIEW_OPERATOR(Self, symbol, assignment)

#define __HEDDLE_OLDER_OPERATOR(Self, View, symbol, assignment)                                    \
    Self &operator assignment(const Type &operand) {                                               \
        this->view() assignment operand;                                                           \
        return *this;                                                                              \
    }                                                                                              \
    __heddle::__operands<View<Type>> operator symbol(const Type &operand) const {                  \
        return __heddle::__operands<View<Type>>() symbol operand;                                  \
    }

#define __HEDDLE_OLDER(Self, Monoid, View, symbol, assignment)                                     \
  public:                                                                                          \
    Self() {}                                                                                      \
    using __heddle::__older_reducer<Self, Monoid<Type>>::operator*;                                \
    explicit Self(const Type &value) : __heddle::__older_reducer<Self, Monoid<Type>>(value) {}     \
    Self &operator=(const __heddle::__operands<View<Type>> &operands) {                            \
        this->view() = operands;                                                                   \
        return *this;                                                                              \
    }                                                                                              \
    __HEDDLE_OLDER_OPERATOR(Self, View, symbol, assignment)

#define __HEDDLE_MONOID(Monoid, View)                                                              \
    template <class Type, bool Align = false>                                                      \
    struct Monoid : monoid_with_view<View<Type>, Align> {};

#define __HEDDLE_FAMILY(Monoid, View, Older, identity, symbol, assignment)                         \
    template <class Type> class View : public scalar_view<Type> {                                  \
        __HEDDLE_VIEW(View, identity, symbol, assignment)                                          \
    };                                                                                             \
    __HEDDLE_MONOID(Monoid, View)                                                                  \
    template <class Type>                                                                          \
    class Older : public __heddle::__older_reducer<Older<Type>, Monoid<Type>> {                    \
        __HEDDLE_OLDER(Older, Monoid, View, symbol, assignment)                                    \
    };

namespace cilk {

template <class Type> class op_add_view : public scalar_view<Type> {
    __HEDDLE_VIEW(op_add_view, Type(), +, +=)
    __HEDDLE_VIEW_OPERATOR(op_add_view, -, -=)
    op_add_view &operator++() {
        ++this->m_value;
        return *this;
    }
    op_add_view &operator--() {
        --this->m_value;
        return *this;
    }
    // These give nothing, since a view's value depends on the schedule.
    void operator++(int) {
        ++*this;
    }
    void operator--(int) {
        --*this;
    }
};

__HEDDLE_MONOID(op_add, op_add_view)

template <class Type>
class reducer_opadd : public __heddle::__older_reducer<reducer_opadd<Type>, op_add<Type>> {
    __HEDDLE_OLDER(reducer_opadd, op_add, op_add_view, +, +=)
    __HEDDLE_OLDER_OPERATOR(reducer_opadd, op_add_view, -, -=)
    reducer_opadd &operator++() {
        ++this->view();
        return *this;
    }
    reducer_opadd &operator--() {
        --this->view();
        return *this;
    }
    void operator++(int) {
        ++*this;
    }
    void operator--(int) {
        --*this;
    }
};

__HEDDLE_FAMILY(op_mul, op_mul_view, reducer_opmul, Type(1), *, *=)
__HEDDLE_FAMILY(op_and, op_and_view, reducer_opand, __heddle::__all_ones(Type()), &, &=)
__HEDDLE_FAMILY(op_or, op_or_view, reducer_opor, Type(), |, |=)
__HEDDLE_FAMILY(op_xor, op_xor_view, reducer_opxor, Type(), ^, ^=)

} // namespace cilk
}

#undef __HEDDLE_VIEW_OPERATOR
#undef __HEDDLE_VIEW
#undef __HEDDLE_OLDER_OPERATOR
#undef __HEDDLE_OLDER
#undef __HEDDLE_MONOID
#undef __HEDDLE_FAMILY

#endif
