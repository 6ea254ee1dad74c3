// Cilk Plus's reducer for vectors, in C++. The elements end in their serial order.
#ifndef HEDDLE_CILK_REDUCER_VECTOR_H
#define HEDDLE_CILK_REDUCER_VECTOR_H

#include "../heddle/reducers/pieces.h"
#include "reducer.h"

#include <vector>

namespace cilk {

template <class Type, class Allocator = std::allocator<Type>>
class op_vector_view : public __heddle::__pieces<std::vector<Type, Allocator>> {
  public:
    using op_vector_view::__pieces::__pieces;

    void push_back(const Type &element) {
        this->__last.push_back(element);
    }
    void push_back(Type &&element) {
        this->__last.push_back(std::move(element));
    }
    template <class... Arguments> void emplace_back(Arguments &&...arguments) {
        this->__last.emplace_back(std::forward<Arguments>(arguments)...);
    }
    template <class... Arguments> void insert_back(Arguments &&...arguments) {
        this->__last.insert(this->__last.end(), std::forward<Arguments>(arguments)...);
    }
};

template <class Type, class Allocator = std::allocator<Type>>
struct op_vector : monoid_with_view<op_vector_view<Type, Allocator>> {};

} // namespace cilk

#endif
