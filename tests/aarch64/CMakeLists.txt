# Other suites' tests, cross-compiled and run under QEMU. See docs/aarch64.md.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    return()
endif()
option(HEDDLE_ALL_AARCH64 "Test AArch64 over every host, at every level of optimisation" OFF)

set(tests ${PROJECT_SOURCE_DIR}/tests)
set(run_case ${tests}/support/run-case)
set(tree ${CMAKE_CURRENT_BINARY_DIR}/tree)

if(HEDDLE_ALL_AARCH64)
    set(runtimes all)
    set(hosts ${HEDDLE_TEST_HOSTS})
    set(levels "") # those of tests/cilk
    file(GLOB cxx_programs CONFIGURE_DEPENDS ${tests}/cxx/programs/*.cpp)
    file(GLOB racy_programs CONFIGURE_DEPENDS ${tests}/race/programs/*.c
        ${tests}/race/programs/*.cilk)
    list(FILTER racy_programs EXCLUDE REGEX /deep\\.c$) # QEMU's main stack cannot grow
    set(seeds 3)
else()
    set(runtimes heddle-cilk heddle-profile heddle-race heddle-trace)
    set(hosts gcc)
    set(levels -O2)
    set(cxx_programs ${tests}/cxx/programs/exceptions.cpp ${tests}/cxx/programs/operands.cpp)
    set(racy_programs ${tests}/race/programs/names.c ${tests}/race/programs/heap.c)
    set(seeds 1)
endif()
file(GLOB c_programs CONFIGURE_DEPENDS ${tests}/cilk/programs/*.c ${tests}/cilk/programs/*.cilk)

file(STRINGS ${tests}/cilk/runtime.sh promises REGEX "^test_[a-z0-9_]+\\(\\)")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tests}/cilk/runtime.sh)
list(TRANSFORM promises REPLACE "^test_([a-z0-9_]+).*" "\\1")
# The first would measure QEMU's memory, and the second debug QEMU.
list(REMOVE_ITEM promises a_million_spawns_take_constant_memory backtrace_crosses_steals)

add_test(NAME aarch64/build COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-tree ${tree} ${runtimes})
heddle_test_environment(aarch64/build "")
set_tests_properties(aarch64/build PROPERTIES FIXTURES_SETUP aarch64 TIMEOUT 300)

# The test aarch64/NAME/HOST runs the command that follows.
function(emulated_test name host)
    set(test aarch64/${name}/${host})
    add_test(NAME ${test} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/emulate ${tree} ${ARGN})
    heddle_test_environment(${test} ${host})
    set_tests_properties(${test} PROPERTIES FIXTURES_REQUIRED aarch64 TIMEOUT 900)
endfunction()

function(emulated_programs suite host)
    foreach(source IN LISTS ARGN)
        get_filename_component(name ${source} NAME_WE)
        emulated_test(${suite}/${name} ${host} env SOURCE=${source} LEVELS=${levels}
            ${run_case} ${tests}/${suite}/compare.bash check_programs)
    endforeach()
endfunction()

foreach(host IN LISTS hosts)
    emulated_programs(cilk ${host} ${c_programs})
    emulated_programs(cxx ${host} ${cxx_programs})
    foreach(promise IN LISTS promises)
        if(promise MATCHES sanitized AND host MATCHES clang) # whose libraries are only native
            continue()
        endif()
        emulated_test(runtime/${promise} ${host} ${run_case} ${tests}/cilk/runtime.sh test_${promise})
    endforeach()
    foreach(source IN LISTS racy_programs)
        get_filename_component(name ${source} NAME_WE)
        if(name STREQUAL stack_reuse AND host MATCHES clang) # a false alarm that docs/race.md lists
            continue()
        endif()
        emulated_test(race/${name} ${host} ${tests}/race/check-program ${source})
    endforeach()
    emulated_test(trace ${host} ${run_case} ${CMAKE_CURRENT_SOURCE_DIR}/tools.bash check_trace)
    foreach(dialect c cilk)
        emulated_test(random/${dialect} ${host}
            ${tests}/random/compare $<TARGET_FILE:random_program> ${dialect} 6 ${seeds})
        # Stress yields often, and each yield gives a whole time slice to any busy neighbour.
        set_tests_properties(aarch64/random/${dialect}/${host} PROPERTIES RUN_SERIAL ON)
    endforeach()
endforeach()

# Each host writes assembly in its own way.
foreach(host IN LISTS HEDDLE_TEST_HOSTS)
    foreach(case same_results agrees_with_qemu)
        emulated_test(counting/${case} ${host}
            ${run_case} ${CMAKE_CURRENT_SOURCE_DIR}/counting.bash check_${case})
    endforeach()
endforeach()
