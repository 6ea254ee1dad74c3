heddle_runtime(heddle-race ${HEDDLE_EVENTS_SOURCES} ${HEDDLE_THREADS_SOURCES}
    ${HEDDLE_OPENMP_SOURCES} ../window/passes.c ../window/ending.c ../window/turns.c)

# The archive becomes one object that shows the program its hooks and nothing else. Its own copies
# and fills bypass the wrappers, and without debug information its frames stay out of reports.
set(object ${CMAKE_CURRENT_BINARY_DIR}/heddle-race.o)
add_custom_command(TARGET heddle-race POST_BUILD
    COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:heddle-race> -o ${object}
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden --strip-debug ${object}
        --redefine-sym memcpy=__real_memcpy --redefine-sym memmove=__real_memmove
        --redefine-sym memset=__real_memset --redefine-sym syscall=__real_syscall
        --redefine-sym pthread_testcancel=__real_pthread_testcancel
        --redefine-sym clock_gettime=__real_clock_gettime
    COMMAND ${CMAKE_COMMAND} -E rm $<TARGET_FILE:heddle-race>
    COMMAND ${CMAKE_AR} rcs $<TARGET_FILE:heddle-race> ${object})

# Response files that send each function with a WRAP to its wrapper: the compiler must call it, and
# the linker divert the call.
file(GLOB sources CONFIGURE_DEPENDS *.c)
set(wrapped "")
foreach(source IN LISTS sources HEDDLE_THREADS_SOURCES)
    file(STRINGS ${source} lines REGEX "^WRAP\\(")
    if(lines)
        list(APPEND wrapped ${lines})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    endif()
endforeach()
list(TRANSFORM wrapped REPLACE "^WRAP\\([^,]+, ([A-Za-z0-9_]+),.*" "\\1")

function(write_options file prefix)
    list(TRANSFORM ARGN PREPEND ${prefix} OUTPUT_VARIABLE options)
    list(JOIN options "\n" options)
    file(CONFIGURE OUTPUT ${HEDDLE_LIB_DIR}/${file} CONTENT "@options@\n" @ONLY)
    install(FILES ${HEDDLE_LIB_DIR}/${file} DESTINATION lib/heddle)
endfunction()

write_options(race-compile.options -fno-builtin- ${wrapped} malloc calloc realloc free)
write_options(race-link.options -Wl,--wrap= ${wrapped})
