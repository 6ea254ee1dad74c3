include(../support/programs.cmake)

heddle_unit_tests(tool_profile)
heddle_script_tests(EACH_HOST LABELS command)

# It drives the runtime itself, and reads its accounts.
add_executable(profile_random random.c graph.c ${PROJECT_SOURCE_DIR}/runtime/profile/unsealed.c)
target_compile_options(profile_random PRIVATE ${HEDDLE_WARNINGS})
target_compile_definitions(profile_random PRIVATE _GNU_SOURCE)
target_include_directories(profile_random PRIVATE
    ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(profile_random PRIVATE heddle-profile-objects)
add_test(NAME profile/random COMMAND profile_random)

# Each program in shapes/ is the test profile/shapes/NAME/HOST.
heddle_program_tests(profile/shapes FILES shapes/*.c shapes/*.cilk HOSTS ${HEDDLE_TEST_HOSTS}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-shape <FILE>)

# The same for openmp/, as profile/openmp/NAME/HOST.
heddle_program_tests(profile/openmp FILES openmp/*.c openmp/*.cpp HOSTS ${HEDDLE_OPENMP_HOSTS}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-shape <FILE>)
foreach(host IN LISTS HEDDLE_OPENMP_HOSTS)
    file(STRINGS openmp.bash cases REGEX "^test_[a-z0-9_]+\\(\\)")
    list(TRANSFORM cases REPLACE "^test_([a-z0-9_]+).*" "\\1")
    foreach(case IN LISTS cases)
        add_test(NAME profile/openmp/${case}/${host} COMMAND
            ${PROJECT_SOURCE_DIR}/tests/support/run-case ${CMAKE_CURRENT_SOURCE_DIR}/openmp.bash test_${case})
        heddle_test_environment(profile/openmp/${case}/${host} ${host})
    endforeach()
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS openmp.bash)
