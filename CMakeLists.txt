cmake_minimum_required(VERSION 3.20)
project(heddle VERSION 0.1.0 LANGUAGES C ASM)

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
option(HEDDLE_SANITIZE "Build the heddle command with ASan and UBSan" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()

include(cmake/parts.cmake)
include(cmake/testing.cmake)
enable_testing()

add_subdirectory(include)
add_subdirectory(editors)
heddle_add_folders(runtime)
heddle_add_folders(src)
if(BUILD_TESTING)
    heddle_add_folders(tests)
endif()
