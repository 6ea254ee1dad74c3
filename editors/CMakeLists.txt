# The editors' files go beside the headers, in the build tree as in an installed one.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    clangd/* emacs/*.el nvim/*.lua)
foreach(file IN LISTS files)
    configure_file(${file} ${HEDDLE_LIB_DIR}/editors/${file} COPYONLY)
    get_filename_component(folder ${file} DIRECTORY)
    install(FILES ${file} DESTINATION lib/heddle/editors/${folder})
endforeach()
