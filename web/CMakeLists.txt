# The workbench, as lib/heddle/web/workbench.html. Without Node, all else is still built.
find_program(HEDDLE_NODE node)
find_program(HEDDLE_NPM npm)
if(HEDDLE_WEB AND HEDDLE_NODE)
    execute_process(COMMAND ${HEDDLE_NODE} -p process.versions.node OUTPUT_VARIABLE version)
endif()
if(NOT HEDDLE_WEB OR NOT HEDDLE_NPM OR NOT version VERSION_GREATER_EQUAL 18)
    message(NOTICE "The workbench is left out, so there is no 'heddle open' or 'heddle report'. "
        "It needs Node.js 18 or later, with npm.")
    add_test(NAME web/all COMMAND sh -c "exit 77")
    heddle_test_environment(web/all "")
    return()
endif()

set(page ${HEDDLE_LIB_DIR}/web/workbench.html)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
add_custom_command(OUTPUT ${page}
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/build-web ${HEDDLE_LIB_DIR}/web
    DEPENDS ${sources} build.js package-lock.json
    COMMENT "Building the workbench")
add_custom_target(workbench ALL DEPENDS ${page})
install(FILES ${page} DESTINATION lib/heddle/web OPTIONAL)

# Those that are mostly about C code run under the sanitizers too.
file(GLOB tests CONFIGURE_DEPENDS tests/*.test.js)
foreach(test IN LISTS tests)
    get_filename_component(name ${test} NAME_WE)
    add_test(NAME web/${name} COMMAND ${HEDDLE_NODE} ${test})
    heddle_test_environment(web/${name} "")
    set_tests_properties(web/${name} PROPERTIES TIMEOUT 300 PROCESSORS 2)
endforeach()
set_tests_properties(web/server web/report PROPERTIES LABELS command)
