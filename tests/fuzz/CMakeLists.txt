option(HEDDLE_FUZZ "Link the fuzzer with libFuzzer; tests/fuzz/run sets this" OFF)

# One program has every target, since linking one for each would take longer than their tests.
file(GLOB harnesses CONFIGURE_DEPENDS *_fuzzer.c)
if(NOT TARGET loops)
    list(FILTER harnesses EXCLUDE REGEX "/loops_fuzzer\\.c$")
endif()
add_executable(fuzzer fuzz.c client.c ${harnesses}
    ${PROJECT_SOURCE_DIR}/src/cli/options.c ${PROJECT_SOURCE_DIR}/src/cli/own_options.c)
target_link_libraries(fuzzer PRIVATE lsp serve lab $<TARGET_NAME_IF_EXISTS:loops>)
target_compile_definitions(fuzzer PRIVATE
    SAMPLE_TRACE="${PROJECT_SOURCE_DIR}/tests/trace/version-1.htrace")
if(HEDDLE_FUZZ)
    target_sources(fuzzer PRIVATE mutate.c)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    target_sources(fuzzer PRIVATE replay.c)
    # Only libFuzzer can call it, but it must go on compiling.
    add_library(fuzz_mutate OBJECT mutate.c)
    target_link_libraries(fuzz_mutate PRIVATE results)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${harnesses})
foreach(harness IN LISTS harnesses)
    file(STRINGS ${harness} targets REGEX "^FUZZ_TARGET\\(")
    list(TRANSFORM targets REPLACE "^FUZZ_TARGET\\(([a-z]+).*" "\\1")
    foreach(target IN LISTS targets)
        add_test(NAME fuzz/replay/${target}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/replay $<TARGET_FILE:fuzzer> ${target})
        heddle_test_environment(fuzz/replay/${target} "")
        set_tests_properties(fuzz/replay/${target} PROPERTIES LABELS command)
    endforeach()
endforeach()

add_executable(parse_all parse_all.c)
target_link_libraries(parse_all PRIVATE front)

foreach(host IN LISTS HEDDLE_TEST_HOSTS)
    add_test(NAME fuzz/common_headers/${host}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/real-code $<TARGET_FILE:parse_all> ${host} common)
    heddle_test_environment(fuzz/common_headers/${host} ${host})
endforeach()
set_tests_properties(fuzz/common_headers/gcc PROPERTIES LABELS command)
