heddle_part(cc base front asm)

file(GLOB rows CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} instrument_*.c)
list(TRANSFORM rows REPLACE "instrument_(.*)\\.c" "ROW(\\1)")
list(JOIN rows " " rows)
file(CONFIGURE OUTPUT generated/instruments.h CONTENT "#define INSTRUMENTS @rows@\n")
target_include_directories(cc PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
# For the variable that names a window.
target_include_directories(cc PRIVATE ${PROJECT_SOURCE_DIR}/runtime)

set(bin ${PROJECT_BINARY_DIR}/bin)
add_executable(heddle-cc program/main.c)
target_link_libraries(heddle-cc PRIVATE cc)
set_target_properties(heddle-cc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${bin})
add_custom_command(TARGET heddle-cc POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink heddle-cc ${bin}/heddle-c++
    COMMAND ${CMAKE_COMMAND} -E create_symlink heddle-cc ${bin}/heddle-fc)
install(TARGETS heddle-cc RUNTIME DESTINATION bin)
install(FILES ${bin}/heddle-c++ ${bin}/heddle-fc DESTINATION bin)
