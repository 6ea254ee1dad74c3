# What the test suites share: the host compilers to test over, and the kinds of test.
#
# A test of the heddle command's own code has the label `command`. `make test` runs those a second
# time, in a build with ASan and UBSan.

# HEDDLE_EVERY_HOST: gcc, clang, and the newest clang-N that is installed, if that is another one.
# A missing gcc or clang stays in the list, so that its tests fail rather than vanish.
set(HEDDLE_EVERY_HOST gcc clang)
find_program(HEDDLE_DEFAULT_CLANG clang)
get_filename_component(default_clang "${HEDDLE_DEFAULT_CLANG}" REALPATH)
foreach(version RANGE 30 15 -1)
    find_program(HEDDLE_NEWEST_CLANG clang-${version})
endforeach()
get_filename_component(newest_clang "${HEDDLE_NEWEST_CLANG}" REALPATH)
if(HEDDLE_NEWEST_CLANG AND NOT newest_clang STREQUAL default_clang)
    get_filename_component(newest_name ${HEDDLE_NEWEST_CLANG} NAME)
    list(APPEND HEDDLE_EVERY_HOST ${newest_name})
endif()

# HEDDLE_OPENMP_HOSTS: gcc and the newest clang. Debian can hold only one clang's libomp at a time.
list(GET HEDDLE_EVERY_HOST -1 newest_host)
set(HEDDLE_OPENMP_HOSTS gcc ${newest_host})

# HEDDLE_TEST_HOSTS: those of most suites. To save time, the older clang gets only the suites that
# name HEDDLE_EVERY_HOST.
option(HEDDLE_TEST_EVERY_HOST "Run every suite over both clangs" OFF)
set(HEDDLE_TEST_HOSTS ${HEDDLE_OPENMP_HOSTS})
if(HEDDLE_TEST_EVERY_HOST)
    set(HEDDLE_TEST_HOSTS ${HEDDLE_EVERY_HOST})
endif()

# Gives a test HEDDLE (the command) and HEDDLE_SOURCE (the checkout). With a host, it also gets
# HEDDLE_CC and HEDDLE_CXX.
function(heddle_test_environment name host)
    set(environment HEDDLE=${PROJECT_BINARY_DIR}/bin/heddle HEDDLE_SOURCE=${PROJECT_SOURCE_DIR})
    if(host)
        string(REPLACE "gcc" "g++" cxx ${host})
        string(REPLACE "clang" "clang++" cxx ${cxx})
        list(APPEND environment HEDDLE_CC=${host} HEDDLE_CXX=${cxx})
    endif()
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 120
        SKIP_RETURN_CODE 77)
endfunction()

# Each NAME_test.c of this folder is a cmocka program, linked with the given parts, and is the test
# FOLDER/NAME.
function(heddle_unit_tests)
    get_filename_component(suite ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "_test\\.c$" "" name ${source})
        add_executable(${suite}_${name}_test ${source})
        target_include_directories(${suite}_${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
        target_link_libraries(${suite}_${name}_test PRIVATE heddle_options ${ARGN} cmocka)
        add_test(NAME ${suite}/${name} COMMAND ${suite}_${name}_test)
        heddle_test_environment(${suite}/${name} "")
        set_tests_properties(${suite}/${name} PROPERTIES LABELS command)
    endforeach()
endfunction()

# Each function test_NAME in a SCRIPT.sh of this folder is the test FOLDER/SCRIPT/NAME; see
# tests/support/assert.sh. With EACH_HOST it is one test for each host, FOLDER/SCRIPT/NAME/HOST,
# and only gcc's has the labels, which keeps the second run short.
function(heddle_script_tests)
    cmake_parse_arguments(PARSE_ARGV 0 given EACH_HOST "" LABELS)
    get_filename_component(suite ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB scripts CONFIGURE_DEPENDS *.sh)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
    set(hosts any)
    if(given_EACH_HOST)
        set(hosts ${HEDDLE_TEST_HOSTS})
    endif()
    foreach(script IN LISTS scripts)
        get_filename_component(group ${script} NAME_WE)
        file(STRINGS ${script} cases REGEX "^test_[a-z0-9_]+\\(\\)")
        list(TRANSFORM cases REPLACE "^test_([a-z0-9_]+).*" "\\1")
        foreach(case IN LISTS cases)
            foreach(host IN LISTS hosts)
                string(REGEX REPLACE "/any$" "" name ${suite}/${group}/${case}/${host})
                string(REGEX REPLACE "^any$" "" host ${host})
                add_test(NAME ${name}
                    COMMAND ${PROJECT_SOURCE_DIR}/tests/support/run-case ${script} test_${case})
                heddle_test_environment(${name} "${host}")
                if(NOT host MATCHES clang)
                    set_tests_properties(${name} PROPERTIES LABELS "${given_LABELS}")
                endif()
            endforeach()
        endforeach()
    endforeach()
endfunction()
