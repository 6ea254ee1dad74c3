# shellcheck shell=bash
# The man pages, and completion in each real shell.
# shellcheck source=tests/install/common.bash
source "$HERE/common.bash"

render() {
    groff -k -man -Tutf8 -P-cbou -ww "$@"
}

test_pages_have_all_the_help() {
    local man=$build/share/man page command option
    for page in "$man"/*/*; do
        run_quietly render "$page"
        mv out "${page##*/}"
    done
    for command in $("$HEDDLE" help | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p'); do
        expect_match "heddle-$command.1" "^ +heddle ${command//+/\\+}"
        for option in $("$HEDDLE" help "$command" | grep -o -- '^  --[a-z-]*'); do
            expect_match "heddle-$command.1" "^ {7}$option"
        done
    done
    expect_match heddle.1 "^Heddle $version "
    expect_match heddle-cc.1 '^ {11,}make CC="heddle cc"$'
    expect_match heddle-lab-run.1 '^ {7}--workers '
    expect_match heddle-race.1 '^EXIT STATUS$'
    jq -r '.. | .properties? // {} | keys[]' "$HEDDLE_SOURCE/editors/vscode/heddle.schema.json" |
        sort -u >keys
    expect_match keys '^partition$'
    expect_equal '' "$(sed -n 's/^ \{7\}\([^ ,]*\).*/\1/p' heddle.yaml.5 | sort -u | comm -13 - keys)"
}

terminal() {
    tmux -S "$PWD/socket" -f /dev/null "$@"
}

# await PATTERN: until a line of the screen matches.
await() {
    local tries
    for ((tries = 0; tries < 300; tries++)); do
        terminal capture-pane -p >out
        grep -Eq -- "$1" out && return
        sleep 0.05
    done
    fail "the screen never matched '$1'"
}

# completes TYPED PATTERN: after a tab, the line ends in PATTERN.
completes() {
    terminal send-keys -l -- "heddle $1"
    terminal send-keys Tab
    await "^ready: heddle .*$2\$"
    terminal send-keys C-e C-u
    await '^ready:$'
}

# check_shell COMMAND...: it must prompt with 'ready: '.
check_shell() {
    export HOME=$PWD PATH=$prefix/bin:$PATH
    unset ZDOTDIR INPUTRC
    touch 'sort it.c' instead.txt
    terminal new-session -d -x 120 -y 20 "$@"
    at_exit 'terminal kill-server'
    await '^ready:$'
    completes 'prof' 'profile'
    completes '--v' '--version'
    completes 'help doc' 'doctor'
    completes 'doctor --j' '--json'
    completes 'lab hi' 'history'
    completes 'lab report --thr' '--threshold'
    completes 'check sor' 'sort\\ it\.c'
    completes 'profile --clock inst' 'instructions'
    completes 'profile --clock=t' '--clock=time'
    completes 'profile --cores 4 --export inst' 'instead\.txt'
    completes 'profile --clock=time inst' 'instead\.txt'
    completes 'loops auto sort.c --parallel c' 'cilk'
    completes 'trace --launcher heddle-f' 'heddle-fc'
    completes 'race sort.c -- --clock inst' 'instead\.txt'
}

test_bash() {
    install_and_move
    printf '%s\n' 'source /usr/share/bash-completion/bash_completion' 'PS1="ready: "' >start
    XDG_DATA_DIRS=$prefix/share check_shell bash --noprofile --rcfile start
}

test_zsh() {
    install_and_move
    printf '%s\n' "fpath+=('$prefix/share/zsh/site-functions')" 'autoload compinit' \
        'compinit -u -D' 'bindkey -e' 'PS1="ready: "' >.zshrc
    check_shell zsh --no-global-rcs
}

test_fish() {
    install_and_move
    # Without this folder, fish would read every man page on the machine.
    mkdir -p data/fish/generated_completions "$XDG_CACHE_HOME/fish/generated_completions"
    XDG_DATA_HOME=$PWD/data XDG_DATA_DIRS=$prefix/share check_shell fish --init-command \
        'set fish_autosuggestion_enabled 0; function fish_prompt; printf "ready: "; end'
}
