# shellcheck shell=bash
# shellcheck disable=SC2016 # the scripts have variables of their own
# heddle sync loses nothing, on either side.
# shellcheck source=tests/remote/common.bash
source "$HERE/common.bash"

test_it_removes_only_what_it_put_there() {
    set_up_remote
    configure "$remote" 'outputs: [out, err]'
    put "$there/theirs" theirs
    put "$there/both" theirs
    put "$there/same" same
    local name
    for name in both same edited plain 'old folder/-é #' '#hash' full/ours; do
        put "$name" "$name"
    done
    run "$HEDDLE" sync
    expect_match out 'replaced are kept there'
    expect_equal theirs "$(cat "$there"/.heddle/replaced/*/both)"
    expect_same_file '#hash' "$there/#hash"
    run "$HEDDLE" sync
    expect_match out '^Nothing to send'
    put "$there/edited" 'edited there'
    put "$there/full/theirs" theirs
    rm -r same edited plain 'old folder' '#hash' full
    run "$HEDDLE" sync
    expect_equal 'both edited full/theirs heddle.yaml same theirs' \
        "$(find "$there" -name .heddle -prune -o -type f -printf '%P\n' | sort | paste -sd ' ')"
    expect_no_file "$there/old folder"
}

test_what_changed_only_there() {
    set_up_remote
    configure "$remote"
    put a.c one
    put result one
    cp /bin/true program
    run "$HEDDLE" sync
    expect_no_file "$there/program"
    put "$there/a.c" 'edited there'
    put "$there/result" computed
    run "$HEDDLE" sync
    expect_equal 'one computed' "$(cat "$there/a.c" "$there/result" | paste -sd ' ')"
    expect_equal 'edited there' "$(cat "$there"/.heddle/replaced/*/a.c)"
    rm -r "$there"
    run "$HEDDLE" sync
    expect_same_file a.c "$there/a.c"
}

test_a_push_that_is_cut_short() {
    set_up_remote
    configure "$remote"
    put input one
    run "$HEDDLE" sync
    cp -p input ../first
    put input 'and two'
    put new.c new
    put ../bin/rsync '#!/bin/sh' "$(command -v rsync) \"\$@\"" 'exit 255'
    chmod +x ../bin/rsync
    PATH=$(top)/bin:$PATH expect_status 4 "$HEDDLE" sync
    cp -p ../first input
    rm new.c
    run "$HEDDLE" sync
    expect_same_file input "$there/input"
    expect_no_file "$there/new.c"
    expect_no_file "$there/.heddle/replaced"
}

# This stands in for ssh, since a relative folder there would be in the tester's own home.
test_projects_of_one_name_have_folders_of_their_own() {
    mkdir far-home
    put no-ssh '[ "$1" != -G ] || exit 0' 'while [ "$1" != far ]; do shift; done' 'shift' \
        "cd '$PWD/far-home' && exec sh -c \"\$*\""
    local name home=$PWD
    for name in one two; do
        put "$name/src/heddle.yaml" "remote: { host: far, ssh: sh $home/no-ssh }"
        HOME=$home run env -C "$name/src" "$HEDDLE" sync
        test -e "far-home/heddle/$name/src/heddle.yaml"
    done
}

test_pull() {
    set_up_remote
    configure "$remote" 'outputs: [results, "*.csv"]'
    put results/old mine
    put results/newer mine
    put "$there/results/old" computed
    put "$there/results/newer" computed
    put "$there/deep/a.csv" computed
    put "$there/other" computed
    touch -d 2001-01-01 results/old "$there/results/newer"
    run "$HEDDLE" sync --pull
    expect_equal 'computed mine computed mine' "$(cat results/old results/newer deep/a.csv .heddle/replaced/*/results/old | paste -sd ' ')"
    expect_no_file other
}

test_at_every_save() {
    set_up_remote
    configure "$remote" 'build: make' 'run: ./a'
    HEDDLE_TEST_MARK=$(top) "$HEDDLE" sync --watch >printed 2>&1 &
    watch=$!
    at_exit "kill $watch 2>/dev/null"
    put new/a.c one
    eventually grep -qs one "$there/new/a.c"
    lose_server
    put new/a.c two
    start_server
    eventually grep -qs two "$there/new/a.c"
    stop_watch
    expect_no_file "$there/.heddle/mirrors"
}

test_it_needs_a_remote() {
    configure 'version: 1'
    expect_status 2 "$HEDDLE" sync
    expect_match err 'remote: \{ host'
}
