# shellcheck shell=bash
# shellcheck disable=SC2154 # measure.sh sets the shared variables
# How often the lab tells two identical variants apart, and how long a report on many runs takes.

# Each trial is a sweep as a user would run it, which stops as soon as it sees a difference.
compare_twins() {
    local trials=${BENCH_TRIALS:-20} totals=0 rows=0 all_rows=0 trial
    cp -r "$bench/../examples/water" "$work/twins"
    cd "$work/twins" || exit
    printf '%s\n' 'sources: [main.c, forces.c, motion.c]' 'cflags: -O2 -lm' 'args: "600"' \
        'lab: { variants: { one: {}, other: {} }, budget: 4 }' >heddle.yaml
    for ((trial = 0; trial < trials; trial++)); do
        "$heddle" lab run --json >report.json 2>errors || fail "the sweep failed: $(<errors)"
        read -r total some all < <(jq -r '[.rows[] | select(.verdict and (.short | not))] |
            map(select(.verdict == "faster" or .verdict == "slower")) as $told |
            "\($told | map(select(.interval == "total")) | length) \($told | length) \(length)"' report.json)
        totals=$((totals + total)) rows=$((rows + some)) all_rows=$((all_rows + all))
    done
    printf '%-10s called different in %d of %d trials (target: 1 in 20) %s; %d of %d rows\n' twins "$totals" "$trials" \
        "$(calculate %s "20 * $totals <= $trials ? \"ok\" : \"MISS\"")" "$rows" "$all_rows"
}

quietly() {
    "$@" >/dev/null
}

# 100,000 runs of five intervals each, beside the sqlite3 command's sums over the same rows.
report_on_many() {
    local database=$work/many.db i
    awk 'BEGIN {
        print "variant,dataset,workers,interval,seconds"
        for (run = 0; run < 100000; run++)
            for (i = 0; i < 5; i++)
                printf "v%d,d%d,%d,%s,%f\n", run % 5, int(run / 5) % 5, 1 + int(run / 25) % 4, i ? "f/loop" i : "total", 1 + rand()
    }' | "$heddle" lab import - --database "$database" >/dev/null || fail "the import failed"
    for ((i = 0; i < repeats; i++)); do
        sample report wall_time quietly "$heddle" lab report --database "$database" --column 'gain = v0 / v1'
        sample peer wall_time quietly sqlite3 "$database" \
            'SELECT avg(seconds) FROM results GROUP BY variant, dataset, workers, interval'
    done
    printf '%-10s %.2f s over 100,000 runs (target: 1 s) %s; over the means in sqlite3: %s\n' report "$(best report)" \
        "$(calculate %s "$(best report) < 1 ? \"ok\" : \"MISS\"")" "$(ratio report peer '<=' 1)"
}

if wanted twins; then
    heading Lab
    compare_twins
fi
if wanted report; then
    heading Lab
    report_on_many
fi
