# shellcheck shell=bash
# Completes heddle's command line in bash. The build fills in the rows from heddle's own help; each
# is TOPIC|WORD|TAKES|DESCRIPTION.

# Sets `takes` to what follows the word $1 in `topic`. Fails if there is no such word.
_heddle_look_up() {
    local row
    for row in "${rows[@]}"; do
        if [[ $row == "$topic|$1|"* ]]; then
            IFS='|' read -r _ _ takes _ <<<"$row"
            return
        fi
    done
    return 1
}

# Offers the words of `topic` that match the pattern $1 and start with $2.
_heddle_words() {
    local row
    for row in "${rows[@]}"; do
        row=${row#"$topic|"}
        # shellcheck disable=SC2053
        [[ $row != heddle*\|* && $row == $1 && $row == "$2"* ]] && COMPREPLY+=("${row%%|*}")
    done
}

# Offers the values of kind $1 that start with $2. Readline completes and quotes files by itself.
_heddle_values() {
    case $1 in
    file) compopt -o default ;;
    program) mapfile -t COMPREPLY < <(compgen -c -- "$2") ;;
    =*) mapfile -t COMPREPLY < <(compgen -W "${1#=}" -- "$2") ;;
    esac
}

_heddle() {
    local rows=( @ROWS@ )
    local topic=heddle operand='' value='' takes word
    COMPREPLY=()
    # Bash makes three words of --clock=time, and the one being completed may be the '='.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $word == -- ]]; then
            _heddle_values file
            return
        elif [[ $value ]]; then
            [[ $word == = ]] || value=''
        elif ! _heddle_look_up "$word"; then
            continue
        elif [[ $word == -* ]]; then
            value=$takes
        else
            topic+=" $word" operand=$takes
        fi
    done
    if [[ $value ]]; then
        _heddle_values "$value" "$2"
    elif [[ $2 == -* ]]; then
        _heddle_words '-*' "$2"
    else
        _heddle_words '[!-]*' "$2"
        _heddle_values "$operand" "$2"
    fi
}

complete -F _heddle heddle
