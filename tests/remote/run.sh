# shellcheck shell=bash
# shellcheck disable=SC2016 # the commands have variables of their own
# Analyses on another machine.
# shellcheck source=tests/remote/common.bash
source "$HERE/common.bash"

where='puts(getenv("SSH_CONNECTION") ? "there" : "here");'

test_results_name_the_files_here() {
    set_up_remote
    unset SSH_CONNECTION
    put ../common/one.h 'static int one(void) { return 1; }'
    write_program 'src/a é.c' racy "$where"
    sed -i '4s|.*|#include "../../common/one.h"|' 'src/a é.c'
    configure 'sources: src' "$remote"
    expect_status 1 "$HEDDLE" check
    expect_match out '^there$'
    expect_equal 1 "$(logins)"
    expect_no_file "$there/../common"
    sed 1d out >../remote
    expect_status 1 "$HEDDLE" check --local
    expect_match out '^here$'
    expect_equal "$(sed '/^profile/,$d' ../remote)" "$(sed '1d; /^profile/,$d' out)"
    cd src || exit
    run "$HEDDLE" profile --json --cores 7 --export sites.csv
    expect_json '.speedup.cores == 7 and .sites[0].file == "a é.c"'
    expect_match sites.csv 'a é.c'
    put ../../common/one.h 'wrong'
    expect_status 3 "$HEDDLE" race
    expect_match err '^../../common/one.h:1:'
}

test_a_deleted_source_that_stays_there_is_not_built() {
    set_up_remote
    write_program old.c racy
    configure 'sources: "*.c"' "$remote"
    mkdir -p "$there"
    cp old.c "$there"
    run "$HEDDLE" sync
    rm old.c
    write_program new.c fixed
    run "$HEDDLE" sync
    run "$HEDDLE" race
    test -e "$there/old.c"
    # This srun passes on none of Heddle's variables, as with --export=NONE.
    put ../bin/srun '#!/bin/sh' 'while [ "${1#--}" != "$1" ]; do shift; done' \
        'exec env -u HEDDLE_WITHDRAWN SLURM_JOB_ID=1 SLURM_STEP_ID=0 "$@"'
    put ../login '#!/bin/sh' "PATH=$(top)/bin:\$PATH exec sh -c \"\$SSH_ORIGINAL_COMMAND\""
    chmod +x ../bin/srun ../login
    sed -i "s|^|command=\"$(top)/login\" |" "$keys/user.pub"
    put heddle.local.yaml 'slurm: true'
    run "$HEDDLE" race
    expect_match err 'queued in Slurm'
}

test_what_the_build_finds_above_the_project() {
    set_up_remote
    put ../headers/two.h 'int two(void);'
    put ../lib/two.c 'int two(void) { return 2; }'
    put a.c '#include <headers/two.h>' 'int main(void) { return two() - 2; }'
    put Makefile 'CFLAGS = -I..' 'DIR = lib' 'a: a.o ../$(DIR)/two.o'
    configure 'build: make' 'run: ./a' "$remote"
    run "$HEDDLE" race
}

test_it_loses_the_server_mid_run_and_recovers() {
    set_up_remote
    write_program a.c racy "$where"
    put hold.sh "while test -e '$(top)/hold'; do sleep 0.1; done"
    configure 'sources: a.c' 'run: sh hold.sh && ./a' "$only_race" "$remote"
    touch ../hold
    start_watch
    await race '.state == "running"'
    eventually marked_process '^sh hold.sh'
    lose_server
    await_project '.remote.state == "lost" and (.remote.message | test("far"))'
    await race '.state == "waiting"'
    eventually fails marked_process '^sh hold.sh'
    rm ../hold
    start_server
    await race '.state == "findings" and (.console | test("there"))'
    save a.c fixed
    await race '.state == "clean"'
    holds 'all(.state != "failed")'
    stop_watch
}

test_cancelling_ends_the_processes_there() {
    set_up_remote
    cp "$HEDDLE_SOURCE/tests/cli/programs/unruly.c" .
    configure 'sources: unruly.c' 'args: ignore-sigterm daemonize hang' "$remote"
    local signal
    for signal in TERM KILL; do
        HEDDLE_TEST_MARK=$(top) "$HEDDLE" race >../printed 2>&1 &
        eventually marked_process program/unruly
        kill -$signal $!
        eventually none_is_left
    done
}

test_the_passphrase_is_asked_once() {
    set_up_remote secret
    put ../ask '#!/bin/sh' "echo asked >>'$(top)/asked'" 'echo secret'
    chmod +x ../ask
    write_program a.c racy
    configure 'sources: a.c' 'tools: { memory: false }' "$remote"
    SSH_ASKPASS=$(top)/ask SSH_ASKPASS_REQUIRE=force start_watch
    await profile '.state == "clean"'
    save a.c fixed
    await race '.state == "clean"'
    run "$HEDDLE" race
    expect_count ../asked asked 1
    expect_equal 1 "$(logins)"
    stop_watch
}

test_a_login_that_needs_a_prompt_is_explained() {
    set_up_remote
    write_program a.c fixed
    configure 'sources: a.c' "$only_race" "$remote"
    : >"$keys/known"
    expect_status 4 "$HEDDLE" race
    expect_match err '^heddle.yaml:3:.*Host key verification failed'
    start_watch
    await_project '.remote.state == "login"'
    local first=$watch
    start_watch --local
    await race '.state == "clean"'
    kill "$first"
    stop_watch
}

test_a_missing_or_other_heddle_is_explained() {
    set_up_remote
    write_program a.c fixed
    configure 'sources: a.c' "${remote/"$HEDDLE"/$keys/heddle}"
    expect_status 2 "$HEDDLE" race
    expect_match err "far has no $keys/heddle"
    expect_match err 'make install PREFIX'
    put "$keys/heddle" '#!/bin/sh' 'echo heddle 0.0.1'
    chmod +x "$keys/heddle"
    expect_status 2 "$HEDDLE" race
    expect_match err "the one on far says 'heddle 0.0.1'"
    HEDDLE_CC=no-compiler expect_status 2 "$HEDDLE" doctor
    expect_match out '^broken +remote .*0.0.1'
}

test_a_trace_is_fetched() {
    set_up_remote
    cp "$HEDDLE_SOURCE/tests/trace/programs/waits.c" 'a é.c'
    configure 'sources: [a é.c]' "$remote"
    run "$HEDDLE" trace --sensor slow
    local kept=(.heddle/traces/*.htrace)
    run "$HEDDLE" trace --json "${kept[0]}"
    expect_equal 'slow a é.c' "$(jq -r '.sensors[] | "\(.name) \(.file)"' out)"
    run "$HEDDLE" trace -o mine.htrace --export mine.json
    run "$HEDDLE" trace mine.htrace
    expect_match mine.json traceEvents
}

test_the_users_own_ssh_settings_and_shell_do_not_get_in_the_way() {
    set_up_remote
    printf '%s\n' "LocalForward 127.0.0.1:$port 127.0.0.1:$port" 'ExitOnForwardFailure yes' 'SessionType none' \
        'StdinNull yes' 'PermitLocalCommand yes' 'LocalCommand echo hello' >>"$keys/config"
    mv "$keys/config" "$keys/it's \"odd\""
    # As csh does, this login refuses a `!` with no backslash before it.
    put ../login '#!/bin/sh' 'printf %s "$SSH_ORIGINAL_COMMAND" | grep -q "[^\\]!" && exit 1' \
        'exec sh -c "$SSH_ORIGINAL_COMMAND"'
    chmod +x ../login
    sed -i "s|^|command=\"$(top)/login\" |" "$keys/user.pub"
    configure 'tools: { where: { command: "echo a.c:1: ${SSH_CONNECTION:+there}" } }' \
        'remote:' '  host: far' "  dir: $there!x" "  ssh: ssh -F $keys/it\\'s\\ \\\"odd\\\"" "  heddle: $HEDDLE"
    put a.c ''
    SSH_CONNECTION='' run "$HEDDLE" check --tool where
    expect_match out 'warning: there'
    expect_file "$there!x/a.c"
}
