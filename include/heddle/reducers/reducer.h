// Cilk Plus's reducers for C++: cilk::reducer<Monoid>, and what monoids are built from. Part of
// cilk/reducer.h.
#ifndef __HEDDLE_REDUCERS_REDUCER_H
#define __HEDDLE_REDUCERS_REDUCER_H

#include "../plus_reducer.h"

extern "C++" {
#include <new>
#include <type_traits>
#include <utility>

namespace cilk {

// A monoid adds reduce(left, right), and identity(view) unless that is a default-constructed view.
template <class Value, class View = Value> class monoid_base {
  public:
    typedef Value value_type;
    typedef View view_type;

    void identity(View *view) const {
        ::new (static_cast<void *>(view)) View();
    }
    void destroy(View *view) const {
        view->~View();
    }

    // A reducer's arguments are for its leftmost view, unless a monoid hides these.
    template <class Monoid> static void construct(Monoid *monoid, View *view) {
        (::new (static_cast<void *>(monoid)) Monoid())->identity(view);
    }
    template <class Monoid, class... Arguments>
    static void construct(Monoid *monoid, View *view, Arguments &&...arguments) {
        ::new (static_cast<void *>(monoid)) Monoid();
        ::new (static_cast<void *>(view)) View(std::forward<Arguments>(arguments)...);
    }
};

// For a view that has value_type and reduce(right). Every view is aligned as its type asks.
template <class View, bool Align = false>
class monoid_with_view : public monoid_base<typename View::value_type, View> {
  public:
    void reduce(View *left, View *right) const {
        left->reduce(right);
    }
};

// As a reducer's argument, it has the reducer take the value and not copy it.
template <class Type> Type &&move_in(Type &value) {
    return std::move(value);
}

// A view that wraps one value.
template <class Type> class scalar_view {
  protected:
    Type m_value;

  public:
    typedef Type value_type;

    scalar_view() : m_value() {}
    scalar_view(const Type &value) : m_value(value) {}
    scalar_view(Type &&value) : m_value(std::move(value)) {}

    void view_move_in(Type &value) {
        m_value = std::move(value);
    }
    void view_move_out(Type &value) {
        value = std::move(m_value);
    }
    void view_set_value(const Type &value) {
        m_value = value;
    }
    const Type &view_get_value() const {
        return m_value;
    }
    Type &view_get_reference() {
        return m_value;
    }
    const Type &view_get_reference() const {
        return m_value;
    }
};

template <class Monoid> class reducer {
  public:
    typedef Monoid monoid_type;
    typedef typename Monoid::value_type value_type;
    typedef typename Monoid::view_type view_type;

    template <class... Arguments> explicit reducer(Arguments &&...arguments) : reducer(__bare()) {
        Monoid::construct(__builtin_addressof(__monoid), __builtin_addressof(__leftmost),
                          std::forward<Arguments>(arguments)...);
        __begin();
    }
    reducer() : reducer(__bare()) {
        Monoid::construct(__builtin_addressof(__monoid), __builtin_addressof(__leftmost));
        __begin();
    }
    reducer(const reducer &) = delete;
    reducer &operator=(const reducer &) = delete;
    ~reducer() {
        if (!__is_built)
            return;
#ifndef __HEDDLE_SERIAL__
        __heddle_reducers_end(__builtin_addressof(__leftmost), sizeof __leftmost);
#endif
        __monoid.destroy(__builtin_addressof(__leftmost));
        __monoid.~Monoid();
    }

    view_type &view() {
#ifdef __HEDDLE_SERIAL__
        return __leftmost;
#else
        return *static_cast<view_type *>(__heddle_view(__builtin_addressof(__leftmost),
                                                       sizeof __leftmost, alignof(view_type),
                                                       &__head.__base.__monoid, __heddle_epoch));
#endif
    }
    const view_type &view() const {
        return const_cast<reducer *>(this)->view();
    }
    view_type &operator*() {
        return view();
    }
    const view_type &operator*() const {
        return view();
    }
    view_type *operator->() {
        return __builtin_addressof(view());
    }
    const view_type *operator->() const {
        return __builtin_addressof(view());
    }
    view_type &operator()() {
        return view();
    }
    const view_type &operator()() const {
        return view();
    }
    Monoid &monoid() {
        return __monoid;
    }
    const Monoid &monoid() const {
        return __monoid;
    }

  private:
    // A view that is its own value is given the members of one that wraps it.
    template <class View> struct __plain {
        View &value;
        void view_move_in(View &given) const {
            value = std::move(given);
        }
        void view_move_out(View &taken) const {
            taken = std::move(value);
        }
        void view_set_value(const View &given) const {
            value = given;
        }
        const View &view_get_value() const {
            return value;
        }
    };
    typedef typename std::conditional<std::is_same<value_type, view_type>::value,
                                      __plain<view_type>, view_type &>::type __wrapper;
    __wrapper __wrapped() const {
        return __wrap(const_cast<reducer *>(this)->view(), std::is_reference<__wrapper>());
    }
    static view_type &__wrap(view_type &view, std::true_type) {
        return view;
    }
    static __plain<view_type> __wrap(view_type &view, std::false_type) {
        return {view};
    }

  public:
    template <class Wrapper = __wrapper>
    auto get_value() const -> decltype(std::declval<Wrapper>().view_get_value()) {
        return __wrapped().view_get_value();
    }
    void set_value(const value_type &value) {
        __wrapped().view_set_value(value);
    }
    void move_in(value_type &value) {
        __wrapped().view_move_in(value);
    }
    void move_out(value_type &value) {
        __wrapped().view_move_out(value);
    }

  private:
    struct __bare {};
    // The runtime gives each callback the address of `__base`.
    struct __header {
        __cilkrts_hyperobject_base __base;
        Monoid *__owner;
    };

    __header __head;
    bool __is_built;
    union {
        Monoid __monoid;
    };
    union {
        view_type __leftmost;
    };

    explicit reducer(__bare)
        : __head{{{__HEDDLE_PLUS_IDENTITY, nullptr}, __reduce, __identity, __destroy},
                 __builtin_addressof(__monoid)},
          __is_built(false) {}

    void __begin() {
        __is_built = true;
#ifndef __HEDDLE_SERIAL__
        __heddle_reducers_begin(__builtin_addressof(__leftmost), sizeof __leftmost);
#endif
    }

    static Monoid *__monoid_of(void *head) {
        return static_cast<__header *>(head)->__owner;
    }
    static void __reduce(void *head, void *left, void *right) noexcept {
        __monoid_of(head)->reduce(static_cast<view_type *>(left), static_cast<view_type *>(right));
    }
    static void __identity(void *head, void *view) noexcept {
        __monoid_of(head)->identity(static_cast<view_type *>(view));
    }
    static void __destroy(void *head, void *view) noexcept {
        __monoid_of(head)->destroy(static_cast<view_type *>(view));
    }
};

} // namespace cilk

namespace __heddle {

// An older reducer stands for its own view, so `*r` and `r->` give the reducer.
template <class Self, class Monoid> class __older_reducer : public cilk::reducer<Monoid> {
  public:
    using cilk::reducer<Monoid>::reducer;

    Self &operator*() {
        return static_cast<Self &>(*this);
    }
    const Self &operator*() const {
        return static_cast<const Self &>(*this);
    }
    Self *operator->() {
        return static_cast<Self *>(this);
    }
    const Self *operator->() const {
        return static_cast<const Self *>(this);
    }
    typename Monoid::value_type &get_reference() {
        return this->view().view_get_reference();
    }
    const typename Monoid::value_type &get_reference() const {
        return this->view().view_get_reference();
    }
};

} // namespace __heddle
}

#endif
