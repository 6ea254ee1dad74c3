# shellcheck shell=bash
# What `make install` leaves, and that it works wherever it is put.
# shellcheck source=tests/install/common.bash
source "$HERE/common.bash"

# Root could write in the prefix regardless, so it takes another's place.
become_ordinary() {
    heddle=(env "HOME=$PWD/home" "XDG_CACHE_HOME=$PWD/home" "XDG_CONFIG_HOME=$PWD/home"
        "$prefix/bin/heddle")
    ((EUID)) || heddle=(setpriv --reuid 65534 --regid 65534 --clear-groups "${heddle[@]}")
    at_exit "chmod -R u+w '$prefix'"
    chmod -R a-w "$prefix"
    chmod a+rx .
    mkdir -m 777 home
    cd home || exit
}

test_an_ordinary_user_with_a_read_only_prefix() {
    umask 077
    install_and_move
    umask 022
    become_ordinary
    local examples=$prefix/share/doc/heddle/examples
    expect_status 1 "${heddle[@]}" check "$examples/fib/racy.c" -- 10
    expect_match out '^profile +parallelism'
    run "${heddle[@]}" trace --json "$examples/fib/fixed.c" -- 10
    jq -e '.threads | length > 0' out
    echo 'void f(int n, int *a) { for (int i = 0; i < n; i++) a[i] = 0; }' >nest.c
    run "${heddle[@]}" loops show --json nest.c
    jq -e '.nests[0].loops[0].parallel' out
    cp "$examples/fib/fixed.c" .
    printf '%s\n' 'sources: fixed.c' 'args: 10' >heddle.yaml
    run "${heddle[@]}" lab run --runs 1 --warmup 0 --workers 1 --json
    jq -e 'any(.rows[]; .interval == "total")' out
    run "${heddle[@]}" report --tool memory -o report.html
    expect_match report.html 'result/memory'
}

test_destdir_and_size() {
    make_install DESTDIR="$PWD/a stage" PREFIX=/opt/heddle
    expect_equal 'a stage/opt/heddle' "$(echo 'a stage'/*/*)"
    local prefix='a stage/opt/heddle' bytes
    rm "$prefix/bin/heddle-loops"
    bytes=$(du --summarize --bytes "$prefix" | cut -f 1)
    ((bytes < 10000000)) || fail "it takes $bytes bytes"
    ldd "$prefix"/bin/* "$prefix"/lib/heddle/*.so >libraries
    expect_match libraries libjansson
    expect_no_match libraries 'LLVM|libclang|libisl'
    fails grep -rlIF -e "$build" -e /opt/heddle "$prefix"/lib "$prefix"/share/man
}

test_absent_parts_are_named() {
    install_and_move
    rm -r "$prefix/bin/heddle-loops" "$prefix/lib/heddle/web"
    cp "$prefix/share/doc/heddle/examples/fib/fixed.c" .
    echo 'sources: fixed.c' >heddle.yaml
    expect_status 2 "$prefix/bin/heddle" loops show fixed.c
    expect_match err "'loops'.*libclang"
    expect_status 2 "$prefix/bin/heddle" open --no-browser
    expect_match err 'Node\.js'
    run "$prefix/bin/heddle" doctor
    expect_match out '^ok +race '
    expect_match out '^limited +loops .*libclang'
    expect_match out '^limited +workbench '
}

test_a_build_says_what_it_leaves_out() {
    run cmake -S "$HEDDLE_SOURCE" -B bare -G Ninja -DBUILD_TESTING=OFF -DHEDDLE_LIBCLANG= -DHEDDLE_NODE=
    expect_match err "'heddle loops' is left out"
    expect_match err 'The workbench is left out'
    expect_file bare/left-out
    run ninja -C bare -t inputs all
    expect_match out '/src/cli/main\.c$'
    expect_no_match out '/src/loops/|/web/src/'
}
