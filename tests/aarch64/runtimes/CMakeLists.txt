# Heddle's runtimes and headers alone, by their own rules. They need no library but libc, so a cross
# compiler can build them.
cmake_minimum_required(VERSION 3.20)
project(heddle_runtimes LANGUAGES C ASM)

get_filename_component(PROJECT_SOURCE_DIR ../../.. ABSOLUTE)
set(CMAKE_C_STANDARD 11)
include(${PROJECT_SOURCE_DIR}/cmake/parts.cmake)

add_subdirectory(${PROJECT_SOURCE_DIR}/include include)
file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*/CMakeLists.txt)
foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    get_filename_component(name ${folder} NAME)
    add_subdirectory(${folder} ${name})
endforeach()
