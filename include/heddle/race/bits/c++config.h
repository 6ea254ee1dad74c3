/* Stands in front of libstdc++'s settings in a build for the race checker. It has std::string
 * compiled with the program, where its accesses are seen, and not taken from the library. */
#include_next <bits/c++config.h>

#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE -1
