heddle_script_tests(LABELS command)

# Each program in the folder is the test advice/FOLDER/NAME/HOST, which that function of common.bash
# judges.
function(advice_programs folder judge hosts)
    file(GLOB programs CONFIGURE_DEPENDS ${folder}/*.c)
    foreach(program IN LISTS programs)
        get_filename_component(name ${program} NAME_WE)
        foreach(host IN LISTS hosts)
            add_test(NAME advice/${folder}/${name}/${host}
                COMMAND ${CMAKE_COMMAND} -E env PROGRAM=${program}
                    ${PROJECT_SOURCE_DIR}/tests/support/run-case
                    ${CMAKE_CURRENT_SOURCE_DIR}/common.bash ${judge})
            heddle_test_environment(advice/${folder}/${name}/${host} ${host})
        endforeach()
    endforeach()
endfunction()

advice_programs(programs expect_advice_for_program "${HEDDLE_TEST_HOSTS}")
advice_programs(openmp expect_clauses_for_program "${HEDDLE_OPENMP_HOSTS}")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    advice_programs(memory expect_memory_bound_for_program "${HEDDLE_OPENMP_HOSTS}")
endif()
