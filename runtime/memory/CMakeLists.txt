# Sealed, so that a program may use any of the runtime's own names.
add_library(heddle-memory-objects OBJECT window.c ../window/passes.c ../window/ending.c)
heddle_runtime_options(heddle-memory-objects)
heddle_seal(heddle-memory-objects sealed)
heddle_runtime_archive(heddle-memory start.c fortran.c ${sealed})
# Without debug information, its frames stay out of reports.
target_compile_options(heddle-memory PRIVATE -g0)
target_compile_options(heddle-memory-objects PRIVATE -g0)
