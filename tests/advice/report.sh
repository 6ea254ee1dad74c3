# shellcheck shell=bash
# What a profile shows and keeps: its first screen, its CSV, and the change since the last run.

# shellcheck source=tests/advice/common.bash
source "$HERE/common.bash"

write_program() {
    cat >'my "sim".c' <<'END'
static __attribute__((noinline)) void work(int n) {
    for (int i = 0; i < n; i++)
        __asm__ volatile("nop");
}
static __attribute__((noinline)) void step(int n) {
    work(n);
}
int main(void) {
    step(100000);
    work(200000);
    work(400000);
    return 0;
}
END
    program='my "sim".c'
}

test_first_screen() {
    cp "$HERE/programs/partition.c" .
    run "$HEDDLE" profile --cores 16 partition.c
    expect_match out '^partition.c:12: note: parallelize the loop in partition: [0-9.]+ times as fast on 16 cores$'
    expect_match out '^ +why: This loop is [0-9]+% of the work, and [0-9]+% of the span'
    expect_match out '^ +[0-9]+% +partition.c:13 +if \(from\[i\] <= pivot\)'
    expect_match out '^ +own +its share'
    (($(wc -l <out) <= 50)) || fail "it is too long"
    expect_no_match out '^[^p].{100}'
}

test_check_gives_one_piece_of_advice_and_no_tables() {
    run "$HEDDLE" check --cores 16 "$HERE/programs/serial_loop.c"
    expect_count out ': note: ' 1
    expect_no_match out 'Critical path|Sites'
}

test_change_follows_lines_that_moved() {
    write_program
    run "$HEDDLE" profile --json "$program"
    expect_json '.previous == null and all(.sites[]; .previous == null)'
    sed -i '1i // Two new lines.\n
        s/work(200000);/work(50000);\n    &/; s/step(100000)/step(102000)/; s/$/\r/' "$program"
    run "$HEDDLE" profile --json "$program"
    expect_equal '[[11,9],[12,null],[13,10],[14,11]]' \
        "$(jq -c '[.sites[] | select(.function == "main") | [.line, .previous.line]] | sort' out)"
    expect_json '.sites[] | select(.line == 11) | .work / .previous.work | . > 1.019 and . < 1.021'
    sed -i 's/400000/200000/' "$program"
    run "$HEDDLE" profile "$program"
    expect_match out 'change +work -27%, span -27%'
    expect_match out ':14 +call work .* -50%$'
    expect_no_match out ':13 +call work .*%$'
}

test_runs_with_other_arguments_are_not_compared() {
    write_program
    run "$HEDDLE" profile "$program" -- one
    run "$HEDDLE" profile --json "$program" -- two
    expect_json '.previous == null'
    run "$HEDDLE" profile --json "$program" -O1 -- two
    expect_json '.previous.work > 0'
}

test_a_stored_profile_that_cannot_be_used_is_replaced() {
    write_program
    run "$HEDDLE" profile "$program"
    local stored=("$XDG_CACHE_HOME"/heddle/profiles/*.json) damage
    for damage in 's/"version":1/"version":2/' 's/"sites.*//'; do
        sed -i "$damage" "${stored[0]}"
        run_quietly "$HEDDLE" profile --json "$program"
        expect_json '.previous == null'
    done
    expect_equal 1 "$(jq .version "${stored[0]}")"
}

test_csv() {
    write_program
    run "$HEDDLE" profile --json --export figures.csv "$program"
    expect_equal 29 "$(awk -F , '{ print NF }' figures.csv | sort -u)"
    expect_match figures.csv '^file,line,kind,function,callee,top-call-site work on work,.*,local count on span$'
    local work own
    read -r work own < <(jq -r '.sites[] | select(.line == 9) | "\(.work) \(.local_work)"' out)
    expect_match figures.csv '^"my ""sim"".c",9,call,"main","step",('"($work,$work,1,1,){2}$own,$own,1,1,?){2}\$"
}

test_csv_never_replaces_a_source() {
    write_program
    cp "$program" other.c
    expect_status 2 "$HEDDLE" profile --export other.c "$program"
    expect_same_file other.c "$program"
    expect_status 2 "$HEDDLE" profile --export missing/figures.csv "$program"
    expect_match err 'takes a file that can be written'
    expect_status 2 "$HEDDLE" race --what-if "$program:1" "$program"
    expect_match err "; 'heddle profile' has"
}
