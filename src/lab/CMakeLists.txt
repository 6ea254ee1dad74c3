find_package(PkgConfig REQUIRED)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.35)

heddle_part(lab project PkgConfig::sqlite m pthread)
file(GLOB more CONFIGURE_DEPENDS variants/*.c task/*.c sweep/*.c store/*.c report/*.c import/*.c)
target_sources(lab PRIVATE ${more})
target_include_directories(lab PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
