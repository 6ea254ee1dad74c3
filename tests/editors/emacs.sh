# shellcheck shell=bash
# The Emacs package as it is installed, on the real lab. tests/lsp has its language server.

package=$(dirname "$HEDDLE")/../lib/heddle/editors/emacs

batch() {
    emacs --batch --no-site-file -f package-initialize "$@"
}

run_suite() {
    export HOME=$PWD/home
    PATH=$(dirname "$HEDDLE"):$PATH
    mkdir "$HOME"
    cp -r "$HERE/project" "it's 5% é"
    cd "it's 5% é" || fail "no project"
    batch -L "$package" -L "$HERE" -l "$1" -f ert-run-tests-batch-and-exit
}

test_compiles_and_is_documented() {
    cp "$package"/*.el .
    # Each has an Emacs to itself, so that a missing `require` shows.
    for file in *.el; do
        run_quietly batch -L . -f batch-byte-compile "$file"
    done
    run_quietly batch -l "$HERE/package.el"
}

test_marks_regions() {
    run_suite regions
}

test_compiles_and_jumps() {
    run_suite builds
}

test_sweeps_and_opens_cells() {
    run_suite sweeps
}

test_sorts_and_chooses_sheets() {
    run_suite tables
}
