# shellcheck shell=bash
# What the tests share with `record`.

# ask FOLDER ACTION: calls ACTION NAME KIND STATUS COMMAND for each of that folder's questions.
ask() {
    local name kind status command
    while read -r name kind status command <&3; do
        "$2" "$name" "$kind" "$status" "$command"
    done 3< <(grep -v '^#' "$1/questions")
}

# Each command and verb with each of its options, as the help has them.
list_options() {
    local command
    {
        heddle help | awk '/^  [a-z]/ && $1 != "heddle" { print $1 }'
        heddle help lab | awk '/^  [a-z]/ { print "lab " $1 }'
    } | while read -r command; do
        # shellcheck disable=SC2086 # a verb is a word of its own
        case $command in
        lab\ *) heddle $command --help ;;
        *) heddle help $command ;;
        esac | grep -Eo -- '^ +--?[a-z][a-z-]*' | sed "s/^ */$command /" || echo "$command"
    done | sort -u
}
