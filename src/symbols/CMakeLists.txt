find_package(PkgConfig REQUIRED)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET GLOBAL libdw libelf)
heddle_part(symbols base PkgConfig::libdw ${CMAKE_DL_LIBS})
