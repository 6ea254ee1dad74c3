find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)

add_library(results STATIC baseline.c json.c messages.c next_step.c records.c result.c rule.c source.c
    source_fortran.c suppress.c trail.c words.c)
target_include_directories(results PUBLIC ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(results PUBLIC base front symbols PkgConfig::jansson)

# The folder NAME declares heddle_part(tool_NAME results ...), and defines `const Tool NAME_tool`.
heddle_add_folders(.)
get_directory_property(names SUBDIRECTORIES)
list(TRANSFORM names REPLACE "^.*/" "")
list(TRANSFORM names PREPEND tool_ OUTPUT_VARIABLE libraries)
list(TRANSFORM names REPLACE "^(.+)$" "TOOL(\\1)" OUTPUT_VARIABLE rows)
list(JOIN rows " " rows)

add_library(tools STATIC table.c)
target_compile_definitions(tools PRIVATE "EACH_TOOL=${rows}")
target_link_libraries(tools PUBLIC results ${libraries})
