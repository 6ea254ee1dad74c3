include(../support/programs.cmake)

heddle_script_tests(LABELS command)

# Each program in the folder is the test advice/FOLDER/NAME/HOST, which that function of common.bash
# judges.
function(advice_programs folder judge hosts)
    heddle_program_tests(advice/${folder} FILES ${folder}/*.c HOSTS ${hosts}
        COMMAND ${CMAKE_COMMAND} -E env PROGRAM=<FILE> ${PROJECT_SOURCE_DIR}/tests/support/run-case
            ${CMAKE_CURRENT_SOURCE_DIR}/common.bash ${judge})
endfunction()

advice_programs(programs expect_advice_for_program "${HEDDLE_TEST_HOSTS}")
advice_programs(openmp expect_clauses_for_program "${HEDDLE_OPENMP_HOSTS}")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    advice_programs(memory expect_memory_bound_for_program "${HEDDLE_OPENMP_HOSTS}")
endif()
