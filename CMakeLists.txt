cmake_minimum_required(VERSION 3.20)
project(heddle VERSION 0.1.0 LANGUAGES C ASM)

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
option(HEDDLE_SANITIZE "Build the heddle command with ASan and UBSan" OFF)
option(HEDDLE_WEB "Build the workbench, which needs Node.js" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()

# All is in the component `core`, but for the one program that needs LLVM.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME core)
set(HEDDLE_COMPONENT_OF_src/loops loops)
set(CMAKE_INSTALL_MESSAGE NEVER)

include(cmake/parts.cmake)
include(cmake/testing.cmake)
enable_testing()

add_subdirectory(include)
add_subdirectory(editors)
heddle_add_folders(runtime)
heddle_add_folders(src)
add_subdirectory(web)
add_subdirectory(packaging)
if(BUILD_TESTING)
    heddle_add_folders(tests)
endif()

# While a part is left out, scripts/build has each build look again for what it needs.
if(TARGET heddle-loops AND (TARGET workbench OR NOT HEDDLE_WEB))
    file(REMOVE ${PROJECT_BINARY_DIR}/left-out)
else()
    file(TOUCH ${PROJECT_BINARY_DIR}/left-out)
endif()
