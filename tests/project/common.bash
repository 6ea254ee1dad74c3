# shellcheck shell=bash
# What the tests of projects share. Each works in the folder `project`.
# shellcheck source=tests/cli/common.bash
source "$HEDDLE_SOURCE/tests/cli/common.bash"

top() {
    echo "${XDG_CACHE_HOME%.cache}"
}

# shellcheck disable=SC2120 # the folder is optional
enter_project() {
    mkdir -p "${1:-project}"
    cd "${1:-project}" || exit
}

# put FILE LINE...
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

configure() {
    put heddle.yaml "$@"
}

# write_program FILE racy|fixed [STATEMENTS]: any race is on `total`, at line 6.
write_program() {
    local between=''
    [[ $2 == racy ]] || between='cilk_sync;'
    put "$1" '#include <cilk/cilk.h>' '#include <stdio.h>' '#include <stdlib.h>' '#include <unistd.h>' \
        'int total;' 'void add(void) { total++; }' 'int main(int argc, char **argv) {' \
        '    cilk_spawn add();' "    $between" '    add();' '    cilk_sync;' "    ${3-}" '    return 0;' '}'
}

# A host compiler that lists, in the file $compiled, each source that it preprocesses.
count_compiles() {
    compiled=$(top)/compiled
    put "$(top)/counting-gcc" '#!/bin/sh' \
        "for word; do case \$word in *.c) basename \$word >>'$compiled' ;; esac; done" \
        "exec $(command -v gcc) \"\$@\""
    chmod +x "$(top)/counting-gcc"
    HEDDLE_CC=$(top)/counting-gcc
    export HEDDLE_CC
}

# expect_compiled NAMES COMMAND...: the command succeeds, and compiles just those, in order of name.
expect_compiled() {
    : >"$compiled"
    run "${@:2}"
    expect_equal "$1" "$(sort -u "$compiled" | paste -sd ' ')"
}
