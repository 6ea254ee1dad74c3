#compdef heddle
# Completes heddle's command line in zsh. The build fills in the rows from heddle's own help; each
# is TOPIC|WORD|TAKES|DESCRIPTION.

# Sets `takes` to what follows the word $1 in `topic`. Fails if there is no such word.
_heddle_look_up() {
    local row=${rows[(r)${(b)topic}\|${(b)1}\|*]}
    takes=${${row#*\|*\|}%%\|*}
    [[ -n $row ]]
}

# Offers the words of `topic` that match the pattern $2, under the tag $1.
_heddle_words() {
    local row
    local -a described
    for row in ${(M)rows:#$topic\|${~2}}; do
        row=${row#*\|}
        described+=("${row%%\|*}:${row#*\|*\|}")
    done
    (($#described)) && _describe -t $1s $1 described
}

_heddle_values() {
    local expl
    case $1 in
    file) _files ;;
    program) _command_names -e ;;
    \=*) _wanted values expl value compadd -- ${=1#=} ;;
    *) return 1 ;;
    esac
}

_heddle() {
    local -a rows=( @ROWS@ )
    local topic=heddle operand= value= takes word
    for word in "${(@)words[2,CURRENT-1]}"; do
        if [[ $word == -- ]]; then
            _files
            return
        elif [[ -n $value ]]; then
            value=
        elif ! _heddle_look_up "$word"; then
            continue
        elif [[ $word == -* ]]; then
            value=$takes
        else
            topic+=" $word" operand=$takes
        fi
    done
    if [[ $PREFIX == --*=* ]] && _heddle_look_up ${PREFIX%%=*}; then
        compset -P 1 '*='
        value=$takes
    fi
    if [[ -n $value ]]; then
        _heddle_values $value
    elif [[ $PREFIX == -* ]]; then
        _heddle_words option '-*'
    else
        _heddle_words command '[^-]*' || _heddle_values "$operand"
    fi
}

_heddle "$@"
