include(../support/programs.cmake)

if(NOT TARGET loops)
    add_test(NAME loops/all COMMAND sh -c "exit 77")
    heddle_test_environment(loops/all "")
    return()
endif()

file(GLOB random CONFIGURE_DEPENDS random/*.c)
add_library(loops_random STATIC ${random})
target_include_directories(loops_random PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(loops_random PUBLIC loops)
heddle_unit_tests(loops_random)
heddle_script_tests(LABELS command)

# Each file in cases/ is a test; see cases/check.sh.
heddle_program_tests(loops/case FILES cases/*.c LABELS command
    COMMAND ${CMAKE_COMMAND} -E env CASE=<FILE> ${PROJECT_SOURCE_DIR}/tests/support/run-case
        ${CMAKE_CURRENT_SOURCE_DIR}/cases/check.sh check)
