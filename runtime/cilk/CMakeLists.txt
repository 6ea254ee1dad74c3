# The scheduler is one sealed object, so that its private names cannot collide with a program's,
# and an executable and its libraries share all of it or none. It uses no vector register, as a
# spawn's slow path runs while they hold the arguments.
file(GLOB core CONFIGURE_DEPENDS *.c *.S)
add_library(cilk-core OBJECT ${core})
heddle_runtime_options(cilk-core)
target_compile_options(cilk-core PRIVATE $<$<COMPILE_LANGUAGE:C>:-mgeneral-regs-only>)
set_source_files_properties(loop.c PROPERTIES COMPILE_OPTIONS
    "-fno-omit-frame-pointer;-fno-optimize-sibling-calls")
heddle_seal(cilk-core sealed)

# These are linked only into programs that call them.
file(GLOB extras CONFIGURE_DEPENDS compat/*.c optional/*.[cS])
heddle_runtime_archive(heddle-cilk ${sealed} ${extras})
