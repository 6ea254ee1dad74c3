# shellcheck shell=bash
# Other builds find an installed Heddle, with CMake and with pkg-config.
# shellcheck source=tests/install/common.bash
source "$HERE/common.bash"

export CILK_NWORKERS=3

test_toolchain_file() {
    install_and_move
    run cmake -S "$HERE/project" -B made -G Ninja -DWANTED="$version" -DUSES=runtime \
        -DCMAKE_TOOLCHAIN_FILE="$prefix/lib/cmake/Heddle/toolchain.cmake"
    run cmake --build made
    expect_output 'parallel 55, 3 workers' made/fib
    expect_equal "heddle $version" "$(<made/version)"
}

test_find_package_with_another_compiler() {
    install_and_move
    local configure=(cmake -S "$HERE/project" -B made -G Ninja -DCMAKE_PREFIX_PATH="$prefix")
    expect_status 1 "${configure[@]}" -DWANTED=999
    expect_match err "version: $version"
    run "${configure[@]}" -DWANTED="$version" -DUSES=serial
    run cmake --build made
    run made/fib
    expect_match out '^serial 55,'
}

test_pkg_config() {
    install_and_move
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    expect_output "$version" pkg-config --modversion heddle
    run "$prefix/bin/heddle" cc -c "$HERE/project/fib.c"
    # As in a makefile, where the shell reads what pkg-config prints.
    eval "run gcc fib.o $(pkg-config --libs heddle) -o fib"
    expect_output 'parallel 55, 3 workers' ./fib
    eval "run gcc $(pkg-config --cflags heddle) -include cilk/cilk_stub.h -c '$HERE/project/fib.c'"
    eval "run '$prefix/bin/heddle' race '$HERE/project/fib.c' $(pkg-config --cflags --libs heddle)"
    expect_match out 'no races'
}
