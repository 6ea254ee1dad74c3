# shellcheck shell=bash
# Follows a page of Markdown as a reader would.
#
# In a `console` block, a line that starts with `$ ` is run, and the lines under it must be in what
# it prints, in that order. `...` stands for what was left out. Spacing does not count, nor does a
# measured figure: one that has a decimal point or a unit. A `diff` block is made in its file,
# and a `c` block must be in it.
#
# Comments before a block say more about it:
#   <!-- file FILE -->      the file that diffs and `c` blocks are about, from there on
#   <!-- status N -->       the exit status of its last command, if that is not 0
#   <!-- varies REGEX -->   lines that depend on timing, which need not be there; may be repeated
#   <!-- serves -->         it runs until it is ended

# One line, so that it does not matter where a sentence was wrapped.
flatten() {
    sed -E 's/[0-9][0-9,.]*( (ns|µs|ms|s|million|billion)\b|%)|[0-9]+\.[0-9]+/N/g' |
        tr -s ' \n' ' ' | sed -E 's/^ | $//g'
}

is_varying() {
    local pattern
    for pattern in "${varies[@]}"; do
        [[ $1 =~ $pattern ]] && return
    done
    return 1
}

# expect_shown LINE...
expect_shown() {
    local rest line part
    rest=$(flatten <"$printed")
    for line; do
        is_varying "$line" && continue
        line=$(flatten <<<"$line")
        while read -r part; do
            [[ $rest == *"$part"* ]] || fail_at "the output lacks '$part', or has it earlier"
            rest=${rest#*"$part"}
        done <<<"${line//.../$'\n'}"
    done
}

fail_at() {
    cat "$printed" >&2
    fail "$page:$block_line: $1"
}

serve_briefly() {
    BROWSER=true bash -c "exec $1" >"$printed" 2>&1 &
    local server=$!
    at_exit "kill $server 2>/dev/null"
    while kill -0 $server && ! grep -q 'Ctrl-C' "$printed"; do sleep 0.05; done
    kill $server
    wait $server
}

# run_command STATUS COMMAND SHOWN-LINE...
run_command() {
    local got=0
    : >"$printed"
    if $serves; then
        serve_briefly "$2" || got=$?
    else
        eval "$2" >"$printed" 2>&1 </dev/null || got=$?
    fi
    ((got == $1)) || fail_at "'$2' gave status $got, not $1"
    expect_shown "${@:3}"
}

run_console() {
    local line command=()
    for line; do
        if [[ $line == '$ '* ]]; then
            ((${#command[@]} == 0)) || run_command 0 "${command[@]}"
            command=("${line#'$ '}")
        else
            command+=("$line")
        fi
    done
    run_command "$status" "${command[@]}"
}

# A diff with nothing but new lines adds them at the end.
make_edit() {
    local line old='' new='' text
    for line; do
        [[ $line == +* ]] || old+=${line:1}$'\n'
        [[ $line == -* ]] || new+=${line:1}$'\n'
    done
    text=$(<"$file")$'\n'
    if [[ -z $old ]]; then
        printf %s "$text$new" >"$file"
    else
        [[ $text == *"$old"* && ${text#*"$old"} != *"$old"* ]] ||
            fail_at "$file does not have the diff's old lines exactly once"
        printf %s "${text%%"$old"*}$new${text#*"$old"}" >"$file"
    fi
}

expect_quoted() {
    [[ $(<"$file") == *"$(printf '%s\n' "$@")"* ]] || fail_at "$file does not have these lines"
}

follow_page() {
    local page=$1 printed=$PWD/printed lines line number=0 block_line kind='' block
    local file='' status=0 varies=() serves=false
    mapfile -t lines <"$page"
    : >"$printed"
    for line in "${lines[@]}"; do
        number=$((number + 1))
        case $kind/$line in
        '/<!-- file '*) read -r _ _ file _ <<<"$line" ;;
        '/<!-- status '*) read -r _ _ status _ <<<"$line" ;;
        '/<!-- varies '*) line=${line#'<!-- varies '} && varies+=("${line%' -->'}") ;;
        '/<!-- serves -->') serves=true ;;
        /'```'*) kind=${line#'```'} block=() block_line=$number ;;
        ?*/'```')
            case $kind in
            console) run_console "${block[@]}" ;;
            diff) make_edit "${block[@]}" ;;
            c) expect_quoted "${block[@]}" ;;
            *) fail_at "a block of '$kind' would go untested" ;;
            esac
            kind='' status=0 varies=() serves=false
            ;;
        [a-z]*) block+=("$line") ;;
        esac
    done
}
