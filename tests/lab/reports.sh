# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # programs have variables of their own, and common.bash sets some
# Reports, on imported times whose answers are known.
# shellcheck source=tests/lab/common.bash
source "$HEDDLE_SOURCE/tests/lab/common.bash"

# times VARIANT WORKERS INTERVAL SECONDS: nine rows, within 0.4% of that median.
times() {
    local i
    for i in -4 -3 -2 -1 0 1 2 3 4; do
        awk -v lead="$1,$2,$3" "BEGIN { print lead \",\" $4 * (1 + $i / 1000) }"
    done
}

bring_results() {
    {
        echo variant,workers,interval,seconds
        times base 1 total 8 && times base 1 f/loop1 6 && times base 1 g/loop1 1.5
        times tuned 1 total 4 && times tuned 1 f/loop1 1 && times tuned 1 g/loop1 3
        times same 1 total 8.01
        times tuned 4 total 1.25
    } >times.csv
    run lab import times.csv
}

test_the_table_and_its_verdicts() {
    bring_results
    run_quietly lab report --workers 1
    expect_match out '^total +8.00 s +±1% +4.00 s +±1% +2.00× faster +8.01 s +±1% +~$'
    expect_match out '^g/loop1 +1.50 s +±1% +3.00 s +±1% +2.00× slower +-$'
    expect_match out '^tuned is 2.00 times as fast as base \(1.99 to 2.01\), and is the fastest.$'
    expect_match out '^same and base: no clear difference'
    run lab report --reference tuned --markdown --workers 1
    expect_match out '^\| total +\| +8.00 s \| ±1% \| 2.00× slower \| +\*\*4.00 s\*\* '
    run lab report --csv base
    expect_match out '^total,base,default,1,imported,1,8,7.976,8.024,9,'
    expect_count out . 4
}

test_saved_reports_derive_and_sort() {
    configure 'lab:' '  reports:' '    gain: { columns: { speedup: base / tuned, share: tuned / total(tuned) }, sort: -speedup }' \
        '    scaling: { columns: ["efficiency = tuned@1 / tuned / workers"], intervals: total }'
    bring_results
    run lab report --template gain --json --workers 1
    expect_json '[.rows[] | select(.variant == "base") | [.interval, .derived.speedup, .derived.share]] ==
        [["total", 2, 1], ["f/loop1", 6, 0.25], ["g/loop1", 0.5, 0.75]]'
    run lab report --template scaling --json
    expect_json '.rows[-1] | .workers == 4 and .derived.efficiency == 0.8'
    run lab report --template scaling --json --workers 4
    expect_json '[.rows[].derived.efficiency] == [0.8]'
    run lab report --sort -tuned --json base tuned --workers 1
    expect_json '[.rows[] | select(.variant == "base").interval] == ["total", "g/loop1", "f/loop1"]'
    expect_status 2 lab report --column "x = $(printf '(%.0s' {1..100})base"
    expect_match err '64 levels'
    sed -i 's|base / tuned|base / tuend|' heddle.yaml
    expect_status 2 lab report --template gain
    expect_match err "^heddle.yaml:3:.*did you mean 'tuned'"
}

test_a_threshold_fails_a_regression() {
    bring_results
    run lab report --threshold 5% base same
    expect_status 1 lab report --threshold 5%
    expect_match out "^regression: g/loop1 takes 100% longer in 'tuned' than in 'base'"
    expect_status 2 lab report --threshold 5% base
    { echo variant,workers,interval,seconds && times base 1 total 8.8; } >later.csv
    run lab import later.csv
    run lab report --against 1 --threshold 15
    expect_status 1 lab report --against 1 --threshold 5 --json
    expect_json '.regressions | length == 1 and (.[0] | test("total takes 10% longer"))'
    run lab history --variant base --json
    expect_json '[.rows[] | [.sweep, .seconds]] == [[1, 8], [2, 8.8]]'
    run lab show total --variant base --json
    expect_json '.cells[0].runs | length == 9 and .[4].seconds == 8.8'
}

test_names_stay_text() {
    local name="=cmd|' /C \"calc\"'!A0; DROP TABLE runs; --"
    enter_project
    write_main ''
    configure_lab 'variants:' '  base:' "  '${name//\'/\'\'}':" 'datasets: { "@`touch hacked`": 1 }'
    run lab run --runs 1 --csv --column "+x = base / $name"
    expect_match out "^total,\"'=cmd\\|' /C \"\"calc\"\"'!A0; DROP TABLE runs; --\",\"'@"
    expect_match out "^interval,.*,\"'\\+x\"$"
    mv out ../exported.csv
    expect_rows 1 "SELECT count(*) FROM results WHERE variant = ? AND interval = 'total'" "$name"
    run lab sql 'SELECT DISTINCT variant FROM cells' --csv
    expect_match out "^\"'=cmd"
    run lab report --markdown
    expect_match out '=cmd\\\|'
    run lab import ../exported.csv
    expect_rows '2,1' 'SELECT count(DISTINCT variant), count(DISTINCT dataset) FROM cells'
    expect_equal '' "$(find "$(top)" -name hacked)"
}

test_sql_reads_unless_it_is_told_to_write() {
    bring_results
    run lab sql "SELECT variant, median(seconds) AS m FROM results WHERE workers = ? GROUP BY 1" 4 --json
    expect_json '.rows == [{variant: "tuned", m: 1.25}]'
    expect_output $'n\n1' lab sql <<<'-- how many
        SELECT count(*) AS n FROM sweeps;'
    expect_status 2 lab sql 'DELETE FROM timings'
    expect_match err 'needs --write'
    expect_status 2 lab sql 'SELECT * FROM nothing'
    run lab sql --write "UPDATE cells SET host = 'old'"
    expect_rows old 'SELECT DISTINCT host FROM cells'
}

test_the_manual_names_every_column() {
    bring_results
    local name
    for name in $(ask "SELECT m.name FROM sqlite_master m WHERE type != 'index'
        UNION SELECT c.name FROM sqlite_master m, pragma_table_info(m.name) c"); do
        expect_match "$HEDDLE_SOURCE/docs/lab-database.md" "\`$name\`"
    done
}

test_a_verdict_needs_five_runs_of_each() {
    { echo variant,seconds && seq -f a,1.%g 40 && seq -f 007,5.%g 4; } >times.csv
    run lab import times.csv
    run lab report --json
    expect_json '.rows[1].verdict == "too few runs"'
}

test_a_value_for_sql_may_be_a_number() {
    { echo variant,seconds && echo 2,1 && echo 007,5; } >times.csv
    run lab import times.csv
    expect_rows 007 'SELECT variant FROM results GROUP BY 1 HAVING median(seconds) > ?' 2.5
    expect_rows 2 'SELECT count(*) FROM results WHERE variant IN (?, ?)' 2 007
}
