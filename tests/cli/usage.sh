# shellcheck shell=bash
# Help, and mistakes on the command line.

# shellcheck source=tests/cli/common.bash
source "$HERE/common.bash"

# refused PATTERN ARGUMENTS...
refused() {
    expect_status 2 "$HEDDLE" "${@:2}"
    expect_match err "$1"
    expect_empty out
    expect_no_file .heddle
}

test_version() {
    run_quietly "$HEDDLE" --version
    expect_match out '^heddle [0-9]+\.[0-9]+\.[0-9]+$'
}

test_every_listed_command_has_help() {
    run_quietly "$HEDDLE" --help
    local commands command
    commands=$(sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p' out)
    [[ $commands == *check* ]] || fail "check is not listed"
    for command in $commands; do
        run_quietly "$HEDDLE" help "$command"
        expect_match out "^Usage: heddle ${command//+/\\+} "
    done
}

test_help_option_wins_over_mistakes() {
    run_quietly "$HEDDLE" race missing.c --nonsense --help
    expect_match out '^  --timeout SECONDS'
}

test_no_command() {
    expect_status 2 "$HEDDLE"
    expect_match out '^Usage: heddle COMMAND'
}

test_mistyped_command() {
    refused "did you mean 'check'" chekc
    refused "did you mean 'profile'" prof
    refused "did you mean '--version'" version
    refused "did you mean 'race'" help races
    refused "as in 'heddle check fib.c'" fib.c
    refused "no command 'frobnicate'; 'heddle help'" frobnicate
}

test_mistyped_option() {
    bring clean.c
    refused "did you mean '--json'" check --jsno clean.c
    refused "did you mean '--json'" check clean.c -json
    refused "did you mean '--timeout'" race --time-out=3 clean.c
    refused "no option '--size'$" race clean.c --size 3
}

test_bad_values() {
    bring clean.c
    refused "takes a number of seconds.*not 'soon'" race --timeout soon clean.c
    refused "not '0'" race --timeout=0 clean.c
    refused "takes a number of seconds above zero$" race clean.c --timeout -- 3
    refused "takes a size.*not '4X'" race --max-memory 4X clean.c
    refused "not .1.5." profile --cores 1.5 clean.c
    refused "'-I' needs a value" race clean.c -I
}

test_a_header_is_no_file_to_write() {
    bring clean.c
    touch util.h util.hpp
    refused "is not a source" profile --export util.h clean.c
    refused "is not a source" scale --svg util.h clean.c
    refused "is not a source" profile --export heddle.yaml clean.c
    refused "is not a source" trace --export Makefile clean.c
    refused "is not a source" trace --export util.hpp clean.c
}

test_lab_trace_takes_a_comma_without_a_database() {
    bring clean.c
    echo 'sources: [clean.c]' >heddle.yaml
    refused "dataset" lab trace base --dataset a,b
}

test_no_target() {
    refused 'heddle profile sort.c' profile
    refused 'no program was given' check -- 30
    refused 'no source file was given' check -O2
    cp /bin/true program
    refused 'must compile the program itself' race ./program
}

test_unusable_inputs() {
    bring clean.c
    mkdir folder
    touch header.h
    mkfifo pipe.c
    refused "cannot read 'missing.c': No such file" check missing.c
    refused "arguments go after '--'" check clean.c 30
    refused "'folder' is a folder" check folder
    refused "'header.h' is a header" check clean.c header.h
    refused "not a regular file" check pipe.c
}

test_flags_that_make_no_program_to_analyse() {
    bring clean.c
    local flag
    for flag in -c -E -shared -oprogram --serial --version; do
        refused "'$flag' does not apply" check clean.c "$flag"
    done
}

test_mistakes_in_json() {
    expect_status 2 "$HEDDLE" race --timeout never --json
    expect_json '.failure.kind == "usage" and (has("races") | not)'
    expect_status 2 "$HEDDLE" check $'caf\xe9.c' --json
    expect_json '.failure.kind == "file" and (.failure.message | contains("caf\ufffd.c"))
        and .race == null and .profile == null'
}

test_full_disk() {
    "$HEDDLE" --help >/dev/full 2>err && fail "it succeeded"
    expect_match err 'cannot write to standard output'
}
