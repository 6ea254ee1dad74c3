// What Cilk in C++ is lowered to. Not for use by hand. src/front/cxx/cxx.h shows the lowered code.
#ifndef __HEDDLE_CXX_LOWERING_H
#define __HEDDLE_CXX_LOWERING_H

#include "../abi.h"

#define __HEDDLE_MEMBER inline __attribute__((__always_inline__))

extern "C++" {
#include <exception>
#include <new>
#include <type_traits>
#include <utility>

// Each needs those before it.
// clang-format off
#include "region.h"
#include "operands.h"
#include "spawn.h"
#include "loop.h"
#include "hyper.h"
// clang-format on

// The front end looks for these names, and puts its tables after the last.
#ifdef __cpp_exceptions
typedef void __heddle_has_exceptions;
#endif
typedef void __heddle_cxx_ready;
}

#endif
