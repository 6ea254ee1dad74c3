# shellcheck shell=bash
# shellcheck disable=SC2154 # measure.sh sets the shared variables
# What tracing costs, how well that is undone, and how a large trace opens.

# inner_time COMMAND...: the seconds that the program prints on standard error.
inner_time() {
    { "$@" >/dev/null; } 2>&1 | sed -n 1p
}

# field JQ-EXPRESSION WORD...: of a trace's summary.
field() {
    "$heddle" trace --json "${@:2}" 2>/dev/null | jq "$1"
}

build_sensed() {
    HEDDLE_CC=$1 "$heddle" cc -O2 "$bench/programs/sensed.c" -o "$work/plain"
    HEDDLE_CC=$1 HEDDLE_SENSORS=+step "$heddle" cc --heddle-tool=trace -O2 "$bench/programs/sensed.c" -o "$work/sensed"
}

verdict() {
    calculate %s "($1) ? \"ok\" : \"MISS\""
}

sensor_cost() {
    local calls=10000000 on off
    for ((turn = 0; turn < repeats; turn++)); do
        sample plain inner_time "$work/plain" $calls 0
        sample on inner_time "$heddle" trace "$work/sensed" -- $calls 0
        sample off inner_time "$heddle" trace "$work/sensed" --off step -- $calls 0
    done
    on=$(calculate %.1f "($(best on) - $(best plain)) * 1e9 / $calls")
    off=$(calculate %.1f "($(best off) - $(best plain)) * 1e9 / $calls")
    printf '%-28s %s ns an interval (%s, target 45); %s ns when off (%s, target 2)\n' "sensor/$1" \
        "$on" "$(verdict "$on <= 45")" "$off" "$(verdict "$off <= 2")"
}

compensation() {
    local steps
    for steps in 100 400; do
        forget_samples
        for ((turn = 0; turn < repeats; turn++)); do
            sample plain field .seconds "$work/plain" -- 1000000 $steps
            field '.seconds, .compensation.seconds' "$work/sensed" -- 1000000 $steps >"$work/both"
            sample raw head -n 1 "$work/both"
            sample compensated tail -n 1 "$work/both"
        done
        printf '%-28s over untraced: as measured %.2f, compensated %.3f (%s, target 0.95 to 1.05)\n' "compensation/$steps/$1" \
            "$(calculate %f "$(best raw) / $(best plain)")" "$(calculate %f "$(best compensated) / $(best plain)")" \
            "$(verdict "($(best compensated) / $(best plain) - 1)^2 <= 0.05^2")"
    done
}

# slowdown HOST FILE [ARGUMENT]
slowdown() {
    local flags=(-O2 -g -pthread)
    ! grep -q 'pragma omp' "$bench/../examples/$2" || flags+=(-fopenmp)
    HEDDLE_CC=$1 "$heddle" cc "${flags[@]}" "$bench/../examples/$2" -o "$work/example"
    for ((turn = 0; turn < repeats; turn++)); do
        sample plain wall_time "$work/example" "${@:3}" 2>/dev/null
        sample traced field .seconds "$work/example" -- "${@:3}"
    done
    printf '%-28s over untraced: %s (target 1.03)  noise %.0f%%\n' "example/${2%.c}/$1" "$(ratio traced plain '<=' 1.03)" \
        "$(calculate %f "100 * $(noise plain traced)")"
}

# fetch ROUTE-AND-QUERY: prints the seconds that it took.
fetch() {
    curl --silent --fail --output /dev/null --write-out '%{time_total}\n' "${address%%\?*}api/$1&${address#*\?}"
}

large_trace() {
    local events=$1 address server opening to=100000000 zoom peak
    "$heddle" trace "$work/sensed" --copies 2 -o "$work/large.htrace" -- $((events / 4)) 0 >/dev/null 2>&1
    coproc opener { cd "$work" && exec "$heddle" open --no-browser large.htrace 2>/dev/null; }
    server=$opener_PID
    read -r address <&"${opener[0]}"
    opening=$(fetch 'trace?name=large.htrace')
    zoom=$(for ((to = events * 20; to > 100; to /= 3)); do
        fetch "trace/view?name=large.htrace&width=2000&lanes=16&from=$((events * 2))&to=$((events * 2 + to))"
    done | sort -g | tail -n 1)
    peak=$(awk '/VmHWM/ { print int($2 / 1024) }' "/proc/$server/status")
    kill "$server"
    wait "$server"
    printf '%-28s opens in %.2f s and %d MB; the slowest zoom takes %.0f ms (%s, target %s)\n' "open/$events" "$opening" "$peak" \
        "$(calculate %f "1000 * $zoom")" "$(verdict "$events > 1e7 ? $peak < 1000 : $opening <= 2 && $zoom <= 0.05")" "$2"
}

row() {
    wanted "$1" || return 0
    heading "Tracing"
    forget_samples
    "${@:2}"
}

for host in "${hosts[@]}"; do
    build_sensed "$host"
    row "sensor/$host" sensor_cost "$host"
    row "compensation/$host" compensation "$host"
    row "example/lock/locked/$host" slowdown "$host" lock/locked.c
    row "example/compete/relax/$host" slowdown "$host" compete/relax.c
    row "example/fib/fixed/$host" slowdown "$host" fib/fixed.c 42
    row "example/nqueens/tuned/$host" slowdown "$host" nqueens/tuned.c 14
    row "example/mergesort/fixed/$host" slowdown "$host" mergesort/fixed.c 6000000
    row "example/matmul/fixed/$host" slowdown "$host" matmul/fixed.c 1100
done
row open/10000000 large_trace 10000000 "2 s and 50 ms"
row open/100000000 large_trace 100000000 "1 GB"
