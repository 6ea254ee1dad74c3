# shellcheck shell=bash
# heddle watch on a terminal, as tmux shows it.
# shellcheck source=tests/watch/common.bash
source "$HERE/common.bash"

terminal() {
    tmux -u -f /dev/null -S "$(top)/tmux" "$@"
}

shows() {
    terminal capture-pane -p | grep -Eq -- "$1"
}

test_it_follows_saves_and_keys() {
    enter_project
    write_program a.c racy 'puts("from the \033[2Jprogram");'
    configure 'sources: a.c' 'tools: { memory: false }'
    terminal new-session -d -x 100 -y 30 "HEDDLE_TEST_MARK='$(top)' '$HEDDLE' watch; echo status \$?; stty -a; sleep 100"
    at_exit 'terminal kill-server'
    eventually shows '1 +race +1 race +just now'
    eventually shows '2 +profile +parallelism'
    shows "^a.c:6:18: error: race on 'total'"
    terminal send-keys c
    eventually shows 'from the \\x1b\[2Jprogram'
    terminal send-keys 2 c
    eventually shows 'span .* instructions'
    terminal send-keys 0
    save a.c fixed
    eventually shows 'race +no races'
    fails shows 'error: race'
    terminal send-keys p
    eventually shows 'project  paused'
    save a.c racy
    eventually shows 'race +no races .*stale'
    terminal send-keys 1 r
    eventually shows 'race +1 race'
    shows 'profile .*stale'
    terminal send-keys p
    eventually fails shows 'stale|paused'
    terminal send-keys q
    eventually shows '^status 0'
    eventually shows ' icanon '
    eventually none_is_left
}

test_there_must_be_a_project() {
    expect_status 2 "$HEDDLE" watch
    expect_match err 'heddle init'
}
