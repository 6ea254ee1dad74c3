# What is installed besides the programs and their runtimes, and the packages of it all.
add_subdirectory(manual)

# For other builds to find Heddle by. These work from the build tree too.
include(CMakePackageConfigHelpers)
set(lib ${PROJECT_BINARY_DIR}/lib)
configure_file(HeddleConfig.cmake ${lib}/cmake/Heddle/HeddleConfig.cmake COPYONLY)
configure_file(toolchain.cmake ${lib}/cmake/Heddle/toolchain.cmake COPYONLY)
write_basic_package_version_file(${lib}/cmake/Heddle/HeddleConfigVersion.cmake
    COMPATIBILITY SameMajorVersion)
configure_file(heddle.pc.in ${lib}/pkgconfig/heddle.pc @ONLY)
install(DIRECTORY ${lib}/cmake ${lib}/pkgconfig DESTINATION lib)

# The manual keeps the checkout's layout, so that its links work.
set(doc share/doc/heddle)
install(FILES ../README.md ../ARCHITECTURE.md ../LICENSE DESTINATION ${doc})
install(FILES ../bench/README.md DESTINATION ${doc}/bench)
install(DIRECTORY ../docs ../examples DESTINATION ${doc} PATTERN .heddle EXCLUDE)

include(packages.cmake)
