# The kinds of target that Heddle is made of. The build tree has the layout of an installed one:
# bin/heddle, lib/heddle/*.a and lib/heddle/include.

set(HEDDLE_WARNINGS -Wall -Wextra -Werror -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
set(HEDDLE_LIB_DIR ${PROJECT_BINARY_DIR}/lib/heddle)

# Adds every folder directly under `parent` that has a CMakeLists.txt. What one installs goes
# to the component HEDDLE_COMPONENT_OF_parent/folder, if that is set.
function(heddle_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
    set(usual ${CMAKE_INSTALL_DEFAULT_COMPONENT_NAME})
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${folder})
        set(components ${HEDDLE_COMPONENT_OF_${name}} ${usual})
        list(GET components 0 CMAKE_INSTALL_DEFAULT_COMPONENT_NAME)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# What all code of the heddle command, and its unit tests, is compiled with.
add_library(heddle_options INTERFACE)
# Names are hidden so that none of ours can replace a shared library's own.
target_compile_options(heddle_options INTERFACE ${HEDDLE_WARNINGS} -fvisibility=hidden)
target_compile_definitions(heddle_options INTERFACE _GNU_SOURCE)
target_include_directories(heddle_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
if(HEDDLE_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(heddle_options INTERFACE ${sanitizers} -fno-omit-frame-pointer)
    target_link_options(heddle_options INTERFACE ${sanitizers})
    # The tests start heddle thousands of times. With fewer checks to relocate and no sanitizer
    # library to load, it starts in half the time.
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        target_compile_options(heddle_options INTERFACE -Og)
        target_link_options(heddle_options INTERFACE -no-pie -static-libasan -static-libubsan)
    endif()
endif()

# A part of the heddle command: the C files of this folder, and the parts that it may use.
function(heddle_part name)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC heddle_options ${ARGN})
endfunction()

# How code that runs in users' programs is compiled.
function(heddle_runtime_options name)
    target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:C>:${HEDDLE_WARNINGS}>
        -O2 -fPIC -fvisibility=hidden -ftls-model=initial-exec)
    target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
    target_include_directories(${name} PRIVATE
        ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_SOURCE_DIR}/include)
endfunction()

# An archive that is linked into users' programs, of the given sources and objects.
function(heddle_runtime_archive name)
    add_library(${name} STATIC ${ARGN})
    heddle_runtime_options(${name})
    set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${HEDDLE_LIB_DIR})
    install(TARGETS ${name} ARCHIVE DESTINATION lib/heddle)
endfunction()

# The same, of the sources of this folder and any others given.
function(heddle_runtime name)
    file(GLOB sources CONFIGURE_DEPENDS *.c *.S)
    heddle_runtime_archive(${name} ${sources} ${ARGN})
endfunction()

# Joins an object library into one object whose hidden names are local, and puts its path in `result`.
function(heddle_seal objects result)
    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${objects}.o)
    add_custom_command(OUTPUT ${sealed}
        COMMAND ${CMAKE_LINKER} -r $<TARGET_OBJECTS:${objects}> -o ${sealed}
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${sealed}
        DEPENDS ${objects} $<TARGET_OBJECTS:${objects}>
        COMMAND_EXPAND_LISTS)
    set(${result} ${sealed} PARENT_SCOPE)
endfunction()
