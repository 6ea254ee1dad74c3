# shellcheck shell=bash
# The .deb files and the tarball, and one version everywhere.
# shellcheck source=tests/install/common.bash
source "$HERE/common.bash"

pack() {
    run cpack --config "$build/CPackConfig.cmake" -G "$1" -B "$PWD"
}

test_debian() {
    pack DEB
    local core=(heddle_"$version"_*.deb) loops=(heddle-loops_"$version"_*.deb)
    expect_output "$version" dpkg-deb --field "${core[0]}" Version
    run dpkg-deb --field "${core[0]}" Depends Recommends
    expect_match out '^Depends: gcc \| clang, .*libjansson'
    expect_no_match out 'libclang|llvm|libisl|heddle-loops'
    run dpkg-deb --field "${loops[0]}" Depends
    expect_match out "heddle \(= $version\), libclang-common-[0-9]+-dev, .*libclang1.*libisl"
    run dpkg-deb --contents "${core[0]}"
    expect_no_match out 'bin/heddle-loops|^[^l]....w'
    local file
    for file in bin/heddle share/man/man1/heddle.1.gz share/zsh/vendor-completions/_heddle \
        share/doc/heddle/copyright lib/heddle/web/workbench.html lib/pkgconfig/heddle.pc; do
        expect_match out " root/root .* \./usr/$file\$"
    done
    run dpkg-deb --contents "${loops[0]}"
    expect_match out ' \./usr/bin/heddle-loops$'
}

test_tarball() {
    pack TGZ
    make_install PREFIX="$PWD/installed"
    mkdir unpacked
    tar -xf heddle-"$version"-linux-*.tar.gz -C unpacked --strip-components=1
    diff -r installed unpacked
}

test_the_editors_have_the_same_version() {
    expect_output "$version" jq -r .version "$HEDDLE_SOURCE/editors/vscode/package.json"
    expect_match "$HEDDLE_SOURCE/editors/emacs/heddle.el" "^;; Version: $version\$"
}
