add_executable(random_program generate.c)
target_link_libraries(random_program PRIVATE base)

# Each host gets seeds of its own.
set(seed 1)
foreach(host IN LISTS HEDDLE_EVERY_HOST)
    foreach(dialect c cilk)
        add_test(NAME random/${dialect}/${host} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare
            $<TARGET_FILE:random_program> ${dialect} ${seed} 2)
        heddle_test_environment(random/${dialect}/${host} ${host})
        # Stress yields often, and each yield gives a whole time slice to any busy neighbour.
        set_tests_properties(random/${dialect}/${host} PROPERTIES RUN_SERIAL ON)
    endforeach()
    math(EXPR seed "${seed} + 2")
endforeach()
set_tests_properties(random/c/gcc random/cilk/gcc PROPERTIES LABELS command)
