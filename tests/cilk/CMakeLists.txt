include(../support/programs.cmake)

heddle_script_tests(EACH_HOST)

# Each file of programs/ and messages/ is a test over each host, run by a function of compare.bash.
foreach(kind programs messages)
    heddle_program_tests(cilk/${kind} FILES ${kind}/*.c ${kind}/*.cilk
        HOSTS ${HEDDLE_TEST_HOSTS} LABELS command
        COMMAND ${CMAKE_COMMAND} -E env SOURCE=<FILE> ${PROJECT_SOURCE_DIR}/tests/support/run-case
            ${CMAKE_CURRENT_SOURCE_DIR}/compare.bash check_${kind})
endforeach()

add_library(cilk_processors OBJECT ${PROJECT_SOURCE_DIR}/runtime/cilk/processors.c)
target_include_directories(cilk_processors PUBLIC ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(cilk_processors PRIVATE heddle_options)
heddle_unit_tests(cilk_processors)
