# CPack runs this on the files of a package, before it packs them. It moves some to where Debian
# has them.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()

file(GLOB components ${CPACK_TEMPORARY_DIRECTORY}/*)
foreach(component IN LISTS components)
    cmake_path(GET component FILENAME name)
    string(TOUPPER ${name} name)
    set(doc "${component}/usr/share/doc/${CPACK_DEBIAN_${name}_PACKAGE_NAME}")
    configure_file(${CMAKE_CURRENT_LIST_DIR}/../LICENSE ${doc}/copyright COPYONLY
        NO_SOURCE_PERMISSIONS)
endforeach()

set(share ${CPACK_TEMPORARY_DIRECTORY}/core/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(GLOB pages ${share}/man/*/*)
execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
