# shellcheck shell=bash
# Installs the build under test.

build=$(realpath "$(dirname "$HEDDLE")/..")
# shellcheck disable=SC2034
version=$("$HEDDLE" --version | cut -d ' ' -f 2)

# make_install VARIABLE=VALUE...: other tests are using the build, so it is not made again.
make_install() {
    run make -C "$HEDDLE_SOURCE" --old-file=all install BUILD="$build" "$@"
}

# Leaves a tree in `prefix`, which is not where it was installed.
install_and_move() {
    HOME=$PWD make_install 'PREFIX=~/first'
    prefix="$PWD/new hôme"
    mv first "$prefix"
}
