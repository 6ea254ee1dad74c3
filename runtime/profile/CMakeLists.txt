# Sealed, so that a program may use any of the runtime's own names.
file(GLOB sources CONFIGURE_DEPENDS *.c *.S)
list(FILTER sources EXCLUDE REGEX /unsealed\\.c$)
list(APPEND sources ../window/passes.c ../window/ending.c)
set(events ${HEDDLE_EVENTS_SOURCES})
list(FILTER events EXCLUDE REGEX /events/cilk\\.c$)
add_library(heddle-profile-objects OBJECT ${sources} ${events})
heddle_runtime_options(heddle-profile-objects)
heddle_seal(heddle-profile-objects sealed)
heddle_runtime_archive(heddle-profile ${sealed} unsealed.c)

# The same with what takes OpenMP's place. Other programs must not have that, since a library that
# they call may use the real one.
file(GLOB openmp CONFIGURE_DEPENDS openmp/*.c)
set(scheduler ${HEDDLE_THREADS_SOURCES})
list(FILTER scheduler INCLUDE REGEX "/(scheduler|lock)\\.c$")
add_library(heddle-profile-openmp-objects OBJECT
    ${sources} ${events} ${openmp} ${scheduler} ${HEDDLE_OPENMP_SOURCES} ../window/turns.c)
heddle_runtime_options(heddle-profile-openmp-objects)
heddle_seal(heddle-profile-openmp-objects sealed)
heddle_runtime_archive(heddle-profile-openmp ${sealed} unsealed.c)

# The call hooks run between a caller and its callee, whose arguments and results may be in vector
# registers. Nothing that they reach may touch one, or call a part of libc that might. The events
# are faster without them too.
set_source_files_properties(
    alternatives.c calls.c cilk.c clock.c holds.c library.c pages.c path.c profiler.c regions.c
    timing.c PROPERTIES
    COMPILE_OPTIONS "-mgeneral-regs-only;-ffreestanding;-fno-stack-protector")
