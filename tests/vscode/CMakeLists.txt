# Each NAME.test.mjs is the test vscode/NAME. They share the packed extension, and the libraries
# that packing it installs. One VS Code is load enough, so they take turns, and start early.
set(vsix ${PROJECT_BINARY_DIR}/heddle.vsix)
add_test(NAME vscode/pack COMMAND ${PROJECT_SOURCE_DIR}/scripts/build-vsix ${vsix})
set_tests_properties(vscode/pack PROPERTIES FIXTURES_SETUP vsix TIMEOUT 300 COST 100)

file(GLOB scripts CONFIGURE_DEPENDS *.test.mjs)
foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME vscode/${name} COMMAND node ${script})
    heddle_test_environment(vscode/${name} "")
    set_property(TEST vscode/${name} APPEND PROPERTY ENVIRONMENT HEDDLE_VSIX=${vsix})
    set_tests_properties(vscode/${name} PROPERTIES FIXTURES_REQUIRED vsix TIMEOUT 240
        RESOURCE_LOCK vscode PROCESSORS 2 COST 100)
endforeach()
