// Cilk Plus's reducers for lists, in C++. The elements end in their serial order.
#ifndef HEDDLE_CILK_REDUCER_LIST_H
#define HEDDLE_CILK_REDUCER_LIST_H

#include "reducer.h"

#include <list>

namespace cilk {

template <class Type, class Allocator = std::allocator<Type>>
class op_list_append_view : public scalar_view<std::list<Type, Allocator>> {
    typedef std::list<Type, Allocator> list_type;

  public:
    template <class... Arguments>
    explicit op_list_append_view(Arguments &&...arguments)
        : scalar_view<list_type>(list_type(std::forward<Arguments>(arguments)...)) {}

    void push_back(const Type &element) {
        this->m_value.push_back(element);
    }
    void push_back(Type &&element) {
        this->m_value.push_back(std::move(element));
    }
    template <class... Arguments> void insert_back(Arguments &&...arguments) {
        this->m_value.insert(this->m_value.end(), std::forward<Arguments>(arguments)...);
    }
    template <class... Arguments> void splice_back(Arguments &&...arguments) {
        this->m_value.splice(this->m_value.end(), std::forward<Arguments>(arguments)...);
    }
    void reduce(op_list_append_view *right) {
        splice_back(right->m_value);
    }
};

template <class Type, class Allocator = std::allocator<Type>>
class op_list_prepend_view : public scalar_view<std::list<Type, Allocator>> {
    typedef std::list<Type, Allocator> list_type;

  public:
    template <class... Arguments>
    explicit op_list_prepend_view(Arguments &&...arguments)
        : scalar_view<list_type>(list_type(std::forward<Arguments>(arguments)...)) {}

    void push_front(const Type &element) {
        this->m_value.push_front(element);
    }
    void push_front(Type &&element) {
        this->m_value.push_front(std::move(element));
    }
    template <class... Arguments> void insert_front(Arguments &&...arguments) {
        this->m_value.insert(this->m_value.begin(), std::forward<Arguments>(arguments)...);
    }
    template <class... Arguments> void splice_front(Arguments &&...arguments) {
        this->m_value.splice(this->m_value.begin(), std::forward<Arguments>(arguments)...);
    }
    void reduce(op_list_prepend_view *right) {
        splice_front(right->m_value);
    }
};

template <class Type, class Allocator = std::allocator<Type>, bool Align = false>
struct op_list_append : monoid_with_view<op_list_append_view<Type, Allocator>, Align> {};

template <class Type, class Allocator = std::allocator<Type>, bool Align = false>
struct op_list_prepend : monoid_with_view<op_list_prepend_view<Type, Allocator>, Align> {};

template <class Type, class Allocator = std::allocator<Type>>
class reducer_list_append : public __heddle::__older_reducer<reducer_list_append<Type, Allocator>,
                                                             op_list_append<Type, Allocator>> {
  public:
    using reducer_list_append::__older_reducer::__older_reducer;
    void push_back(const Type &element) {
        this->view().push_back(element);
    }
};

template <class Type, class Allocator = std::allocator<Type>>
class reducer_list_prepend : public __heddle::__older_reducer<reducer_list_prepend<Type, Allocator>,
                                                              op_list_prepend<Type, Allocator>> {
  public:
    using reducer_list_prepend::__older_reducer::__older_reducer;
    void push_front(const Type &element) {
        this->view().push_front(element);
    }
};

} // namespace cilk

#endif
