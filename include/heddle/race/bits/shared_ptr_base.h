/* In a build for the race checker, turns off the short cut by which every owner of a
 * std::shared_ptr acquires its count. See ../ext/atomicity.h. */
#include <bits/c++config.h>

#pragma push_macro("_GLIBCXX_TSAN")
#undef _GLIBCXX_TSAN
#define _GLIBCXX_TSAN 1
#include_next <bits/shared_ptr_base.h>
#pragma pop_macro("_GLIBCXX_TSAN")
