# heddle-loops is a program of its own, so that nothing else loads or needs LLVM.
file(GLOB llvm_folders /usr/lib/llvm-1[7-9] /usr/lib/llvm-[2-9][0-9])
list(REVERSE llvm_folders)
find_library(HEDDLE_LIBCLANG clang HINTS ${llvm_folders} PATH_SUFFIXES lib)
find_path(HEDDLE_LIBCLANG_HEADERS clang-c/CXFile.h HINTS ${llvm_folders} PATH_SUFFIXES include)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isl IMPORTED_TARGET GLOBAL isl)
if(NOT HEDDLE_LIBCLANG OR NOT HEDDLE_LIBCLANG_HEADERS OR NOT isl_FOUND)
    message(NOTICE "'heddle loops' is left out. It needs isl, and libclang 17 or later.")
    return()
endif()

heddle_part(loops project PkgConfig::isl ${HEDDLE_LIBCLANG} m)
file(GLOB more CONFIGURE_DEPENDS model/*.c steps/*.c auto/*.c code/*.c studio/*.c tune/*.c)
target_sources(loops PRIVATE ${more})
target_include_directories(loops SYSTEM PRIVATE ${HEDDLE_LIBCLANG_HEADERS})
# libclang cannot always find the compiler's own headers, such as stddef.h, by itself.
get_filename_component(llvm_libraries ${HEDDLE_LIBCLANG} DIRECTORY)
file(GLOB builtin_headers ${llvm_libraries}/clang/*/include)
list(POP_BACK builtin_headers newest_headers)
target_compile_definitions(loops PRIVATE CLANG_HEADERS="${newest_headers}")

file(GLOB command CONFIGURE_DEPENDS command/*.c)
add_executable(heddle-loops ${command})
target_link_libraries(heddle-loops PRIVATE loops)
set_target_properties(heddle-loops PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS heddle-loops RUNTIME DESTINATION bin)
