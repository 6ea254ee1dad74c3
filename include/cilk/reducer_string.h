// Cilk Plus's reducers for strings, in C++. The text ends in its serial order.
#ifndef HEDDLE_CILK_REDUCER_STRING_H
#define HEDDLE_CILK_REDUCER_STRING_H

#include "../heddle/reducers/pieces.h"
#include "reducer.h"

#include <string>

namespace cilk {

template <class Char, class Traits = std::char_traits<Char>, class Allocator = std::allocator<Char>>
class op_basic_string_view : public __heddle::__pieces<std::basic_string<Char, Traits, Allocator>> {
  public:
    using op_basic_string_view::__pieces::__pieces;

    template <class Text> op_basic_string_view &operator+=(const Text &text) {
        this->__last += text;
        return *this;
    }
    template <class... Arguments> op_basic_string_view &append(const Arguments &...arguments) {
        this->__last.append(arguments...);
        return *this;
    }
    void push_back(Char character) {
        this->__last.push_back(character);
    }
};

template <class Char, class Traits = std::char_traits<Char>, class Allocator = std::allocator<Char>,
          bool Align = false>
struct op_basic_string : monoid_with_view<op_basic_string_view<Char, Traits, Allocator>, Align> {};

typedef op_basic_string<char> op_string;
typedef op_basic_string<wchar_t> op_wstring;

template <class Char, class Traits = std::char_traits<Char>, class Allocator = std::allocator<Char>>
class reducer_basic_string
    : public __heddle::__older_reducer<reducer_basic_string<Char, Traits, Allocator>,
                                       op_basic_string<Char, Traits, Allocator>> {
  public:
    using reducer_basic_string::__older_reducer::__older_reducer;

    template <class Text> reducer_basic_string &operator+=(const Text &text) {
        this->view() += text;
        return *this;
    }
    template <class... Arguments> void append(const Arguments &...arguments) {
        this->view().append(arguments...);
    }
    void push_back(Char character) {
        this->view().push_back(character);
    }
};

typedef reducer_basic_string<char> reducer_string;
typedef reducer_basic_string<wchar_t> reducer_wstring;

} // namespace cilk

#endif
