include(../support/programs.cmake)

set(HEDDLE_TEST_HOSTS ${HEDDLE_OPENMP_HOSTS})
heddle_script_tests(EACH_HOST LABELS command)

add_executable(openmp_generate generate.c graph.c)
target_link_libraries(openmp_generate PRIVATE base)

# The programs are annotated as those of tests/race are.
set(race_tests ${PROJECT_SOURCE_DIR}/tests/race)
heddle_program_tests(openmp/programs FILES programs/*.c programs/*.cpp HOSTS ${HEDDLE_TEST_HOSTS}
    COMMAND ${race_tests}/check-program <FILE>)
foreach(host IN LISTS HEDDLE_TEST_HOSTS)
    add_test(NAME openmp/random/${host}
        COMMAND ${race_tests}/check-random $<TARGET_FILE:openmp_generate> 1 3)
    heddle_test_environment(openmp/random/${host} ${host})
endforeach()
