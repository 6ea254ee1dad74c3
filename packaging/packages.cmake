# Settings for CPack. The tarball has everything. Debian gets two packages, since only `loops`
# needs LLVM.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME heddle-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Heddle authors" CACHE STRING "The Maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for parallel C")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_CORE_PACKAGE_NAME heddle)
set(CPACK_DEBIAN_CORE_PACKAGE_DEPENDS "gcc | clang, libc6-dev, binutils, libsqlite3-0 (>= 3.35)")
set(CPACK_DEBIAN_CORE_PACKAGE_RECOMMENDS make)
# apt installs what is recommended unasked, but not what is suggested.
set(CPACK_DEBIAN_CORE_PACKAGE_SUGGESTS "heddle-loops, g++, gfortran, cmake, openssh-client, rsync")
set(CPACK_DEBIAN_CORE_DESCRIPTION
    "Compiles Cilk with gcc or clang. Finds races, deadlocks and memory errors in
Cilk, OpenMP and pthreads, measures parallelism, traces real runs, and compares
variants of a program, in a terminal, an editor or a browser.")

set(CPACK_DEBIAN_LOOPS_PACKAGE_NAME heddle-loops)
set(CPACK_DEBIAN_LOOPS_PACKAGE_DEPENDS "heddle (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_LOOPS_DESCRIPTION
    "This package adds 'heddle loops', which rewrites loop nests to run in parallel.")
# libclang reads stddef.h and its like from another package, which no library's name leads to.
if(HEDDLE_LIBCLANG MATCHES "^/usr/lib/llvm-([0-9]+)/")
    string(APPEND CPACK_DEBIAN_LOOPS_PACKAGE_DEPENDS ", libclang-common-${CMAKE_MATCH_1}-dev")
endif()

include(CPack)
