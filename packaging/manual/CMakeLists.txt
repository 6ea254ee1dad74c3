# The man pages and the completion scripts, which make-manual derives from heddle's own help.
if(CMAKE_CROSSCOMPILING)
    message(NOTICE "The man pages and completion are left out, since making them runs heddle.")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(make-manual ${sources})
target_link_libraries(make-manual PRIVATE base PkgConfig::jansson)
target_compile_definitions(make-manual PRIVATE HEDDLE_VERSION="${PROJECT_VERSION}")

set(share ${PROJECT_BINARY_DIR}/share)
set(schema ${PROJECT_SOURCE_DIR}/editors/vscode/heddle.schema.json)
set(templates ${PROJECT_SOURCE_DIR}/packaging/completion)
set(folders man/man1 man/man5 bash-completion/completions zsh/site-functions
    fish/vendor_completions.d)
list(TRANSFORM folders PREPEND ${share}/)
add_custom_command(OUTPUT ${share}/man/man1/heddle.1
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folders}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folders}
    COMMAND make-manual $<TARGET_FILE:heddle> ${schema} ${share}
        ${templates}/heddle.bash ${share}/bash-completion/completions/heddle
        ${templates}/heddle.zsh ${share}/zsh/site-functions/_heddle
        ${templates}/heddle.fish ${share}/fish/vendor_completions.d/heddle.fish
    DEPENDS make-manual heddle ${schema}
        ${templates}/heddle.bash ${templates}/heddle.zsh ${templates}/heddle.fish
    COMMENT "Writing the man pages and completion")
add_custom_target(manual ALL DEPENDS ${share}/man/man1/heddle.1)
install(DIRECTORY ${share}/ DESTINATION share)
