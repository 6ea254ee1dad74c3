find_package(PkgConfig REQUIRED)
pkg_check_modules(libmicrohttpd REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd)

heddle_part(serve watch trace lab PkgConfig::libmicrohttpd)
