find_package(PkgConfig REQUIRED)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.35)
# glibc has it, but a conda environment's header is that of another library.
find_package(Iconv REQUIRED)

heddle_part(lab project PkgConfig::sqlite Iconv::Iconv m pthread)
file(GLOB more CONFIGURE_DEPENDS variants/*.c task/*.c sweep/*.c store/*.c report/*.c import/*.c)
target_sources(lab PRIVATE ${more})
target_include_directories(lab PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
