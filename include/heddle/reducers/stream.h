// The view of a stream. Part of cilk/reducer_ostream.h and cilk/ostream_reducer.h.
#ifndef __HEDDLE_REDUCERS_STREAM_H
#define __HEDDLE_REDUCERS_STREAM_H

#include <ostream>
#include <sstream>

namespace __heddle {

// The leftmost view writes to its target at once. Any other keeps its text until it is reduced.
template <class Char, class Traits> class __stream_view : public std::basic_ostream<Char, Traits> {
    typedef std::basic_ostream<Char, Traits> __stream;
    std::basic_stringbuf<Char, Traits> __kept;

  public:
    __stream_view() : __stream(nullptr) {
        this->rdbuf(&__kept);
    }
    __stream_view(const __stream &target) : __stream(target.rdbuf()) {
        __format_as(target);
    }

    void __format_as(const __stream &target) {
        this->flags(target.flags());
        this->precision(target.precision());
        this->fill(target.fill());
        if (this->getloc() != target.getloc())
            this->imbue(target.getloc());
    }

    void reduce(__stream_view *right) {
        std::basic_string<Char, Traits> text = right->__kept.str();
        this->write(text.data(), static_cast<std::streamsize>(text.size()));
        this->setstate(right->rdstate());
    }
};

} // namespace __heddle

#endif
