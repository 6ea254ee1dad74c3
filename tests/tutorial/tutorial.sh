# shellcheck shell=bash
# docs/tutorial.md, as it is written.
# shellcheck source=tests/tutorial/page.bash
source "$HERE/page.bash"

test_as_written() {
    mkdir examples
    cp -r "$HEDDLE_SOURCE/examples/rain" examples
    PATH=${HEDDLE%/*}:$PATH
    follow_page "$HEDDLE_SOURCE/docs/tutorial.md"
}

# follow_sample STATUS LINE...
follow_sample() {
    printf '%s\n' "${@:2}" >page.md
    expect_status "$1" bash -ec "source '$HEDDLE_SOURCE/tests/support/assert.sh'
        source '$HERE/page.bash'; follow_page page.md"
}

# shellcheck disable=SC2016
test_a_page_that_is_wrong_fails() {
    follow_sample 0 '```console' '$ echo took 3 ms at line 7' 'took 4.5 s ... line 7' '```'
    follow_sample 1 '```console' '$ echo took 3 ms at line 7' 'took 3 ms at line 8' '```'
    follow_sample 1 '```console' '$ seq 2' 2 1 '```'
    follow_sample 1 '<!-- status 1 -->' '```console' '$ true' '```'
    follow_sample 1 '<!-- file page.md -->' '```diff' '-no' '-such' '```'
    expect_match err 'page.md:2: '
}
