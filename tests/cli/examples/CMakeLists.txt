# One test for each example and host, such as cli/example/fib/racy/gcc.
set(folder ${PROJECT_SOURCE_DIR}/examples)
file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*/*.c)
foreach(example IN LISTS examples)
    # The tracer's examples, and those of other commands, are tested with them.
    get_filename_component(family ${example} DIRECTORY)
    if(NOT EXISTS ${folder}/${family}/slow.c)
        continue()
    endif()
    get_filename_component(kind ${example} NAME_WE)
    foreach(host IN LISTS HEDDLE_TEST_HOSTS)
        string(REGEX REPLACE "^(.*)\\.c$" "cli/example/\\1/${host}" name ${example})
        add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E env EXAMPLE=${folder}/${example}
            ${PROJECT_SOURCE_DIR}/tests/support/run-case
            ${CMAKE_CURRENT_SOURCE_DIR}/expectations.sh expect_${kind})
        heddle_test_environment(${name} ${host})
    endforeach()
endforeach()
