# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # commands have variables of their own, and common.bash sets some
# The site's file, the personal file, and heddle clean.
# shellcheck source=tests/servers/common.bash
source "$HERE/common.bash"

test_ten_engines_share_two_turns() {
    set_site 'caps: { runs: 2 }'
    mkdir inside
    local number job logs=() watches=()
    job="touch $(top)/inside/\$N; ls $(top)/inside | wc -l >>$(top)/counts; echo \$N >>$(top)/order"
    job+="; $(until_there_is 'go$N'); rm $(top)/inside/\$N"
    for number in {0..9}; do
        enter_project "$(top)/p$number"
        configure "env: { N: $number }" "tools: { $no_built_in, job: { command: '$job' } }"
        start_watch
        logs+=("$log") watches+=("$watch")
        if ((number < 2)); then
            eventually has_lines $((number + 1)) ../order
        else
            await job '.state == "queued"'
        fi
    done
    await job '.queue == "for a turn, behind 7"'
    # A save must not cost a place in the line.
    put ../p2/note saved
    for number in {0..9}; do
        touch "../go$number"
        ((number > 7)) || eventually has_lines $((number + 3)) ../order
    done
    for log in "${logs[@]}"; do
        await job '.state == "clean" and (.stale | not)'
    done
    expect_equal '0 1 2 3 4 5 6 7 8 9' "$(paste -sd ' ' ../order)"
    expect_equal 2 "$(sort -n ../counts | tail -n 1)"
    kill "${watches[@]}"
    eventually none_is_left
}

test_a_turn_is_freed_by_kill_and_a_wait_by_a_signal() {
    set_site 'caps: { runs: 1 }'
    enter_project
    configure "tools: { hog: { command: 'touch $(top)/in; sleep 60' }, quick: { command: 'true' } }"
    "$HEDDLE" check --tool hog &
    local hog=$! waiter
    at_exit "kill $hog 2>/dev/null"
    eventually test -e ../in
    "$HEDDLE" check --tool quick 2>../first &
    waiter=$!
    eventually grep -q '^heddle: queued for a turn$' ../first
    kill "$waiter"
    expect_status 143 wait "$waiter"
    "$HEDDLE" check --tool quick --local 2>../second &
    waiter=$!
    eventually grep -q '^heddle: queued for a turn$' ../second
    kill -KILL "$hog"
    wait "$waiter"
}

test_caps_on_memory_and_disk_cannot_be_raised() {
    set_site 'caps: { memory: 150M, disk: 4M }'
    enter_project
    put main.c '#include <stdlib.h>' '#include <string.h>' '#include <unistd.h>' 'char *volatile all;' \
        'int main(void) { memset(all = malloc(200 << 20), 1, 200 << 20); pause(); }'
    configure 'sources: main.c' 'max-memory: 8G' 'tools:' \
        '  fill: { command: head -c 8M /dev/urandom >big; sleep 60 }' '  burst: { command: head -c 3M /dev/urandom >big }' \
        '  again: { command: head -c 3M /dev/urandom >big }'
    expect_status 4 "$HEDDLE" check --tool fill
    expect_match err 'more than the 4 MiB of disk'
    run "$HEDDLE" check --tool burst
    run "$HEDDLE" check --tool again
    (($(du -sk .heddle | cut -f 1) <= 4096))
    set_site 'caps: { memory: 150M }'
    expect_status 4 "$HEDDLE" profile --max-memory 16G
    expect_match err 'more than 150 MiB of memory'
    expect_match err 'site file allows no more'
    put heddle.local.yaml 'not: read'
    "$HEDDLE" grade --config heddle.yaml . >out 2>&1 || true
    expect_match out 'more than 150 MiB of memory'
}

test_the_three_files_go_over_each_other() {
    set_site 'defaults: { timeout: 0.2, env: { A: site, B: site, C: site } }'
    enter_project
    configure 'env: { B: course, C: course }' 'build: make' 'run: ./sim' \
        'tools: { say: { command: echo $A $B $C }, nap: { command: sleep 60 } }'
    put heddle.local.yaml 'env: { C: mine }' 'sources: main.c' 'tools: { say: { timeout: 50 } }'
    run "$HEDDLE" check --tool say
    expect_match out '^site course mine$'
    expect_status 4 "$HEDDLE" check --tool nap
    expect_match err '0.2 seconds'
}

# expect_refusal PATTERN
expect_refusal() {
    expect_status 2 "$HEDDLE" race
    expect_match err "$1"
}

test_a_mistake_is_told_in_its_own_file() {
    enter_project
    configure 'sources: main.c' 'tools:' '  race: { timeout: 5 }'
    put heddle.local.yaml '# mine' 'tools:' '  race: { when: often }'
    expect_refusal "^heddle.local.yaml:3:17: error: 'when' is"
    put heddle.local.yaml 'sources: a.c' 'sources: b.c'
    expect_refusal "^heddle.local.yaml:2:1: .*given twice"
    put heddle.local.yaml '' '[a'
    expect_refusal '^heddle.local.yaml:2:.*not valid YAML'
    put heddle.local.yaml '[a]'
    expect_refusal '^heddle.local.yaml:1:.*pairs'
    put heddle.local.yaml 'caps: { runs: 99 }'
    expect_refusal "^heddle.local.yaml:1:.*'caps'"
    put heddle.local.yaml 'tools: &a { race: *a, b: *a, c: *a, d: *a }'
    configure 'tools: &a { race: *a, b: *a, c: *a, d: *a }'
    expect_refusal error
    put heddle.local.yaml 'tools: { race: { when: manual } }'
    configure 'sources: main.c' 'tools:' '  race: { timeout: soon }'
    expect_refusal "^heddle.yaml:3:20: error: 'timeout'"
    set_site 'caps:' '  runs: 0'
    expect_refusal "/site.yaml:2:9: error: 'runs'"
    HEDDLE_SITE=$(top)/absent.yaml expect_refusal 'absent.yaml.*cannot read'
}

test_clean_keeps_the_lab_and_what_is_in_use() {
    enter_project
    put main.c 'int main(void) { return 0; }'
    configure 'sources: main.c' "tools: { busy: { command: 'touch $(top)/in; $(until_there_is go); cat main.c' } }"
    run "$HEDDLE" lab run --runs 2
    put .heddle/traces/old.htrace old
    "$HEDDLE" check --tool busy >/dev/null &
    local busy=$!
    at_exit "kill $busy 2>/dev/null"
    eventually test -e ../in
    run "$HEDDLE" clean
    expect_match out '^Freed [0-9.]+ [KM]iB'
    expect_match out '^Left 1 mirror'
    touch ../go
    wait "$busy"
    run "$HEDDLE" clean
    expect_equal '' "$(find .heddle -name main.c -o -name '*.htrace')"
    run "$HEDDLE" lab report --json
    expect_json '.rows | length > 0'
    run "$HEDDLE" lab run --runs 2
}
