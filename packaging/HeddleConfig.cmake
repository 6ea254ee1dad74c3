# What find_package(Heddle) defines. Paths are from this file's own, so that the tree can be moved.
#
#   Heddle::heddle    the command
#   Heddle::headers   <heddle.h> and <cilk/*.h>, for any compiler
#   Heddle::runtime   those and the scheduler, to link objects that Heddle compiled
#   Heddle::serial    those, with Cilk's keywords defined away, for any compiler
#   Heddle_PREFIX, Heddle_TOOLCHAIN_FILE
get_filename_component(Heddle_PREFIX "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(Heddle_PREFIX "${Heddle_PREFIX}/../../.." ABSOLUTE)
set(Heddle_TOOLCHAIN_FILE "${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake")
if(TARGET Heddle::heddle)
    return()
endif()

add_executable(Heddle::heddle IMPORTED)
set_target_properties(Heddle::heddle PROPERTIES IMPORTED_LOCATION "${Heddle_PREFIX}/bin/heddle")

add_library(Heddle::headers INTERFACE IMPORTED)
set_target_properties(Heddle::headers PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${Heddle_PREFIX}/lib/heddle/include")

add_library(Heddle::runtime STATIC IMPORTED)
set_target_properties(Heddle::runtime PROPERTIES
    IMPORTED_LOCATION "${Heddle_PREFIX}/lib/heddle/libheddle-cilk.a"
    INTERFACE_LINK_LIBRARIES "Heddle::headers;pthread")

# The runtime is still there for calls such as __cilkrts_get_nworkers().
add_library(Heddle::serial INTERFACE IMPORTED)
set_target_properties(Heddle::serial PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS __HEDDLE_SERIAL__
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:-include cilk/cilk_stub.h>"
    INTERFACE_LINK_LIBRARIES Heddle::runtime)
