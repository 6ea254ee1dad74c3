find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET GLOBAL libuv)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)

heddle_part(project base cc tools PkgConfig::libuv PkgConfig::libyaml m)
file(GLOB more CONFIGURE_DEPENDS config/*.c mirror/*.c remote/*.c)
target_sources(project PRIVATE ${more})
target_compile_definitions(project PUBLIC HEDDLE_VERSION="${PROJECT_VERSION}")
