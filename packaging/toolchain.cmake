# Has CMake compile with Heddle: cmake -B build --toolchain PREFIX/lib/cmake/Heddle/toolchain.cmake
# HEDDLE_CC, HEDDLE_CXX and HEDDLE_FC choose the compilers beneath it.
get_filename_component(heddle_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(heddle_folder "${heddle_folder}/../../../bin" ABSOLUTE)
set(CMAKE_C_COMPILER "${heddle_folder}/heddle-cc")
set(CMAKE_CXX_COMPILER "${heddle_folder}/heddle-c++")
set(CMAKE_Fortran_COMPILER "${heddle_folder}/heddle-fc")
unset(heddle_folder)

# So that find_package(Heddle) finds this one, whose headers match the compiler.
set(Heddle_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "The folder of HeddleConfig.cmake")
