include(../support/programs.cmake)

heddle_script_tests(EACH_HOST LABELS command)

# Each program, with its expectations in comments, is the test race/programs/NAME/HOST.
heddle_program_tests(race/programs FILES programs/*.c programs/*.cilk HOSTS ${HEDDLE_TEST_HOSTS}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-program <FILE>)

# Sound programs have no such comments, and so must draw no finding, not even of false sharing.
function(heddle_sound_test name file)
    list(GET HEDDLE_TEST_HOSTS 0 host)
    add_test(NAME race/sound/${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-program ${PROJECT_SOURCE_DIR}/${file} ${ARGN})
    heddle_test_environment(race/sound/${name} ${host})
endfunction()

foreach(name bfs matmul)
    heddle_sound_test(${name} examples/${name}/fixed.c)
endforeach()
heddle_sound_test(stencil bench/programs/stencil.c once.c -DUSE_CILK -DSIZE=100 -DSTEPS=4)
heddle_sound_test(mergesort bench/programs/mergesort.c once.c -DUSE_CILK -DSIZE=50000)

add_executable(race_generate generate.c)
target_link_libraries(race_generate PRIVATE base)
foreach(host IN LISTS HEDDLE_TEST_HOSTS)
    add_test(NAME race/random/${host}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-random $<TARGET_FILE:race_generate> 1 3)
    heddle_test_environment(race/random/${host} ${host})
endforeach()

add_executable(race_generate_loops generate_loops.c)
target_link_libraries(race_generate_loops PRIVATE base)
foreach(host IN LISTS HEDDLE_OPENMP_HOSTS)
    add_test(NAME race/random_loops/${host}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-random $<TARGET_FILE:race_generate_loops> 1 4)
    heddle_test_environment(race/random_loops/${host} ${host})
endforeach()
