# shellcheck shell=bash
# What the built runtimes and programs need from outside.

bin=${HEDDLE%/*}

defined_in() {
    nm --quiet --defined-only --extern-only --format=just-symbols "$@" | sed 's/@.*//'
}

# What any link of C offers: libc with its loader, and the compiler's support routines.
list_libc() {
    local libc loader
    read -r libc loader < <(ldd "$HEDDLE" |
        awk '$1 ~ /^libc\.so/ { libc = $3 } $1 ~ /\/ld-/ { loader = $1 } END { print libc, loader }')
    defined_in --dynamic "$libc" "$loader"
    defined_in "$(gcc -print-file-name=libc_nonshared.a)" "$(gcc -print-libgcc-file-name)"
}

# The names that a runtime needs and libc lacks, but for those that the linker makes. A wrapper's
# __real_NAME counts as NAME. A weak name is not needed.
foreign_imports() {
    nm --undefined-only "$1" | awk '$1 == "U" { print $2 }' | sed 's/@.*//; s/^__real_//' |
        grep -Ev '^(main|_GLOBAL_OFFSET_TABLE_|__(start|stop)_.*)$' |
        grep -Fvx -f libc -f <(defined_in "$1") | sort -u || true
}

test_runtimes_import_only_from_libc() {
    list_libc >libc
    local runtime
    for runtime in "$bin"/../lib/heddle/libheddle-*; do
        expect_file "$runtime"
        foreign_imports "$runtime" >imports
        # This one is the settings of the sanitizers, and is linked only beside them.
        [[ $runtime != *-memory.a ]] || sed -i '/^__sanitizer_/d' imports
        [[ ! -s imports ]] || fail "${runtime##*/} imports $(xargs <imports)"
    done
}

test_an_import_from_elsewhere_is_seen() {
    list_libc >libc
    echo 'int puts(const char *), deflate(void); int f(void) { return puts("") + deflate(); }' >f.c
    run gcc -c f.c
    expect_output deflate foreign_imports f.o
}

test_the_command_links_no_llvm() {
    run ldd "$HEDDLE"
    expect_match out 'libc\.so'
    expect_no_match out 'lib(LLVM|clang[-.]|isl\.)'
    run nm "$HEDDLE"
    expect_no_match out ' (clang_[a-z]+[A-Z]|isl_|LLVM|_ZN4llvm)'
}
