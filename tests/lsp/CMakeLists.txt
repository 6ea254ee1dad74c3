add_library(lsp_peer STATIC peer.c child.c)
target_include_directories(lsp_peer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(lsp_peer PUBLIC lsp cmocka)

heddle_unit_tests(lsp_peer)
heddle_script_tests()
