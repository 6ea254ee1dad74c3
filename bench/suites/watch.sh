# shellcheck shell=bash
# shellcheck disable=SC2154 # measure.sh sets the shared variables
# shellcheck disable=SC2016 # the makefile has variables of its own
# From a save to the marker that `heddle lsp` publishes, and what a change to one file rebuilds.

# send METHOD PARAMETERS [ID]
send() {
    local message="{\"jsonrpc\":\"2.0\",${3:+\"id\":$3,}\"method\":\"$1\",\"params\":$2}"
    printf 'Content-Length: %d\r\n\r\n%s' "${#message}" "$message" >&"${server[1]}"
}

# await PATTERN: reads messages until one matches.
await() {
    local header message
    while read -rt 120 header <&"${server[0]}" && read -r _ <&"${server[0]}"; do
        read -rN "${header//[^0-9]/}" message <&"${server[0]}"
        [[ $message =~ $1 ]] && return
    done
    fail "the server never sent '$1'"
}

await_rest() {
    await '"heddle/status".*"text":"race: [0-9n][^;]*; memory: [0-9n][^;]*; profile: (par|none)'
}

open_project() {
    XDG_CONFIG_HOME=$work "$heddle" trust >/dev/null
    coproc server { XDG_CONFIG_HOME=$work XDG_CACHE_HOME=$work HEDDLE_CC=$1 exec "$heddle" lsp; }
    send initialize "{\"capabilities\":{},\"rootUri\":\"file://$PWD\"}" 1
    send initialized '{}'
    await_rest
}

close_project() {
    local id=$server_PID
    send shutdown null 2
    send exit null
    wait "$id"
}

save_and_await_marker() {
    cp "$1" "$2"
    await '"textDocument/publishDiagnostics".*"code":"race"'
}

# time_saves RACY FIXED FILE: each save brings the race back, after all tools have done with the fix.
time_saves() {
    local round
    for ((round = 0; round < repeats; round++)); do
        : >"$work/compiled"
        sample marker wall_time save_and_await_marker "$1" "$3"
        rebuilt=$(sort -u "$work/compiled" | wc -l)
        await_rest
        cp "$2" "$3"
        await '"heddle/status".*"text":"race: no races'
        await_rest
    done
}

print_row() {
    local median
    median=$(sort -g "$work/marker.samples" | awk '{ time[NR] = $1 } END { print time[int(NR / 2) + 1] }')
    printf '%-22s%8s %-4s' "$1" "$(calculate %.0f "$median * 1000")" "$(calculate %s "$median <= 1 ? \"ok\" : \"MISS\"")"
    calculate %10.2f "$median / $(best once)"
}

time_command() {
    HEDDLE_CC=$1 "$heddle" race "${@:2}" >/dev/null 2>&1 || (($? == 1))
}

measure_example() {
    local folder=$bench/../examples/$1 round
    cp "$folder/check.h" .
    cp "$folder/fixed.c" main.c
    echo 'sources: [main.c]' >heddle.yaml
    open_project "$2"
    time_saves "$folder/racy.c" "$folder/fixed.c" main.c
    close_project
    for ((round = 0; round < repeats; round++)); do
        sample once wall_time time_command "$2" "$folder/racy.c"
    done
    print_row "$1/$2"
    echo
}

write_200_files() {
    local i
    cp "$bench/../examples/nqueens/check.h" .
    cp "$bench/../examples/nqueens/fixed.c" main.c
    for ((i = 1; i < 200; i++)); do
        echo "int part$i(const int *x) { return *x * $i; }" >"part$i.c"
    done
    printf '%s\n' 'sim: $(patsubst %.c,%.o,$(wildcard *.c))' $'\t$(CC) -o $@ $^' '%.o: %.c' \
        $'\t$(CC) -c $< && echo $< >>'"$work/compiled" >Makefile
    printf '%s\n' "build: make -j$(nproc)" 'run: ./sim' >heddle.yaml
}

measure_200_files() {
    local folder=$bench/../examples/nqueens
    write_200_files
    open_project "$1"
    time_saves "$folder/racy.c" "$folder/fixed.c" main.c
    close_project
    cp "$folder/racy.c" main.c
    sample once wall_time time_command "$1" ./*.c
    print_row "200-files/$1"
    printf '%10d %s\n' "$rebuilt" "$(calculate %s "$rebuilt == 1 ? \"ok\" : \"MISS\"")"
}

for host in "${hosts[@]}"; do
    for name in "$bench"/../examples/*/racy.c 200-files; do
        [[ $name == 200-files ]] || name=$(basename "${name%/*}")
        wanted "$name/$host" || continue
        heading "\
watch: the median from a save to its race marker is at most 1,000 ms, and one file is rebuilt.
                      marker ms   / heddle race   rebuilt"
        forget_samples
        cd "$(mktemp -dp "$work")" || exit
        if [[ $name == 200-files ]]; then
            measure_200_files "$host"
        else
            measure_example "$name" "$host"
        fi
    done
done
