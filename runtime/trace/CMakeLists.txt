# A shared library, which is preloaded, so that a program need not be built for it.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(heddle-trace SHARED ${sources})
heddle_runtime_options(heddle-trace)
# A thread that is cancelled unwinds through the wrapper that it waits in.
target_compile_options(heddle-trace PRIVATE -fasynchronous-unwind-tables -U_FORTIFY_SOURCE)
target_link_libraries(heddle-trace PRIVATE ${CMAKE_DL_LIBS} pthread)
# With no soname, a program that is linked with it keeps its path.
set_target_properties(heddle-trace PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${HEDDLE_LIB_DIR} NO_SONAME ON)
install(TARGETS heddle-trace LIBRARY DESTINATION lib/heddle)
