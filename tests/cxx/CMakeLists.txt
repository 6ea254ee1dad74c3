include(../support/programs.cmake)

# Each file of programs/ and messages/ is a test, run by a function of compare.bash.
foreach(kind programs messages)
    file(GLOB sources CONFIGURE_DEPENDS ${kind}/*.cpp)
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        foreach(host IN LISTS HEDDLE_TEST_HOSTS)
            set(test cxx/${kind}/${name}/${host})
            add_test(NAME ${test} COMMAND ${CMAKE_COMMAND} -E env SOURCE=${source}
                ${PROJECT_SOURCE_DIR}/tests/support/run-case
                ${CMAKE_CURRENT_SOURCE_DIR}/compare.bash check_${kind})
            heddle_test_environment(${test} ${host})
            if(host STREQUAL gcc AND (kind STREQUAL messages OR name MATCHES "members|reducers"))
                set_tests_properties(${test} PROPERTIES LABELS command)
            endif()
        endforeach()
    endforeach()
endforeach()

# The tools, over gcc and the newest clang.
foreach(tool race memory)
    heddle_program_tests(cxx/${tool} FILES ${tool}/*.cpp HOSTS ${HEDDLE_OPENMP_HOSTS}
        COMMAND ${PROJECT_SOURCE_DIR}/tests/${tool}/check-program <FILE>)
endforeach()
foreach(host IN LISTS HEDDLE_OPENMP_HOSTS)
    foreach(case no_false_alarms same_profile_as_c profile_of_library trace_of_waits example)
        if(case STREQUAL example AND NOT host STREQUAL gcc)
            continue()
        endif()
        add_test(NAME cxx/tools/${case}/${host} COMMAND ${PROJECT_SOURCE_DIR}/tests/support/run-case
            ${CMAKE_CURRENT_SOURCE_DIR}/tools.bash check_${case})
        heddle_test_environment(cxx/tools/${case}/${host} ${host})
    endforeach()
endforeach()
