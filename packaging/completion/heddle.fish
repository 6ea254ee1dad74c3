# Completes heddle's command line in fish. The build fills in the rows from heddle's own help; each
# is TOPIC|WORD|TAKES|DESCRIPTION.

# Prints the rows of a topic, without their first field.
function __heddle_rows --argument-names topic
    string replace --filter -- "$topic|" '' @ROWS@
end

# Prints what follows a word in a topic. Fails if there is no such word.
function __heddle_look_up --argument-names topic word
    set -l name (string escape --style=regex -- $word)
    __heddle_rows $topic | string replace --filter --regex -- "^$name\|([^|]*)\|.*" '$1'
end

function __heddle_words --argument-names topic first
    __heddle_rows $topic | string replace --filter --regex -- "^(?=$first)([^|]*)\|[^|]*\|" '$1\t'
end

function __heddle_values --argument-names takes start
    switch $takes
        case file
            __fish_complete_path $start
        case program
            __fish_complete_command
        case '=*'
            string sub --start 2 -- $takes | string split ' '
    end
end

function __heddle_complete
    set -l topic heddle
    set -l operand ''
    set -l value ''
    set -l takes
    set -l current (commandline --current-token --cut-at-cursor)
    for word in (commandline --current-process --tokenize --cut-at-cursor)[2..]
        if test "$word" = --
            __heddle_values file $current
            return
        else if test -n "$value"
            set value ''
        else if not set takes (__heddle_look_up $topic $word)
            continue
        else if string match --quiet -- '-*' $word
            set value $takes
        else
            set topic "$topic $word"
            set operand $takes
        end
    end
    if test -n "$value"
        __heddle_values $value $current
    else if string match --quiet -- '--*=*' $current
        set -l parts (string split --max 1 = -- $current)
        set takes (__heddle_look_up $topic $parts[1])
        string join \n -- $parts[1]=(__heddle_values "$takes" $parts[2])
    else if string match --quiet -- '-*' $current
        __heddle_words $topic -
    else
        __heddle_words $topic '[^-]'; or __heddle_values $operand $current
    end
end

complete --command heddle --no-files --arguments '(__heddle_complete)'
