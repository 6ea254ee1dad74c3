# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # programs have variables of their own, and common.bash sets some
# No finished run is lost, and the database stays sound, whatever happens to a sweep.
# shellcheck source=tests/lab/common.bash
source "$HEDDLE_SOURCE/tests/lab/common.bash"

# Each run adds a line to $log as it ends. It waits once there are $GATE lines, and at $FILL_AT
# it makes the file `full`.
set_up_counting() {
    enter_project
    export LOG=$PWD/../log HEDDLE_TEST_MARK
    HEDDLE_TEST_MARK=$(top)
    write_main 'FILE *log = fopen(getenv("LOG"), "a");
        long lines = ftell(log);
        while (getenv("GATE") && lines >= atoi(getenv("GATE"))) pause();
        if (getenv("FILL_AT") && lines == atoi(getenv("FILL_AT"))) fopen(getenv("FULL_WHILE"), "w");
        fputs("\n", log);'
    configure_lab 'variants: { a: {}, b: {} }' 'warmup: 0' 'check: false'
    : >"$LOG"
}

finished() {
    wc -l <"$LOG"
}

has_finished() {
    (($(finished) >= $1))
}

none_but_the_test_is_left() {
    ! marked_process 'heddle|/main' >/dev/null
}

# A run counts as finished once Heddle has seen it end, so each kill may take the one in hand.
test_kill_at_random_moments() {
    set_up_counting
    RANDOM=11
    local before lost=0 kill
    for ((kill = 0; kill < 12; kill++)); do
        before=$(finished)
        setsid "$HEDDLE" lab run --runs 1000 >/dev/null 2>&1 &
        ((kill % 4 == 0)) || eventually has_finished $((before + 1))
        sleep "0.0$((RANDOM % 10))$((RANDOM % 10))"
        if ((kill % 2)); then kill -KILL -- -$!; else kill -KILL $!; fi
        wait $! || true
        eventually none_but_the_test_is_left
        before=$lost lost=$(($(finished) - $(ask 'SELECT count(*) FROM runs')))
        ((lost - before == 0 || lost - before == 1)) || fail "kill $kill lost $((lost - before)) runs"
        expect_sound_database
    done
    expect_rows 1 'SELECT count(*) FROM sweeps'
}

test_an_interrupted_sweep_goes_on_where_it_was() {
    set_up_counting
    GATE=5 "$HEDDLE" lab run --runs 6 >/dev/null 2>../first &
    eventually has_rows 'SELECT 1 FROM runs WHERE id = 5'
    run lab status
    expect_match out ' running '
    expect_status 2 lab resume
    kill $!
    expect_status 143 wait $!
    expect_match ../first "'heddle lab resume 1' goes on"
    run lab status
    expect_match out ' interrupted '
    run lab run --runs 6
    expect_match err 'Going on with sweep 1'
    expect_equal 12 "$(finished)"
    expect_rows '1,6 1,6' 'SELECT sweep, count(*) FROM cells JOIN runs ON cell = cells.id GROUP BY cell'
    expect_equal results.db "$(ls .heddle/lab)"
}

test_cancel_ends_a_sweep_that_another_process_runs() {
    set_up_counting
    GATE=1 "$HEDDLE" lab run --runs 2 >/dev/null 2>&1 &
    eventually has_rows 'SELECT 1 FROM runs'
    run lab cancel
    expect_status 4 wait $!
    eventually none_but_the_test_is_left
    expect_rows cancelled,cancelled 'SELECT sweeps.state, tasks.state FROM sweeps, tasks'
    run lab resume 1
    expect_rows 4 'SELECT count(*) FROM runs'
}

# fill_disk PATH STATUS: under that path, as the fifth run ends.
fill_disk() {
    set_up_counting
    cc -shared -fPIC -o ../full.so "$HERE/programs/full_disk.c"
    ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=$PWD/../full.so FULL_UNDER=$1 \
        FULL_WHILE=$PWD/../full FILL_AT=4 expect_status "$2" lab run --runs 50
    expect_match err 'disk is full|No space left'
    expect_sound_database
}

test_runs_wait_in_their_journal_while_the_database_has_no_room() {
    fill_disk results.db 2
    expect_match err 'make room'
    (($(ask 'SELECT count(*) FROM runs') >= $(finished) - 1)) || fail 'runs were lost'
    has_rows 'SELECT 1 FROM runs WHERE id = 5'
}

test_a_sweep_goes_on_after_a_full_disk() {
    fill_disk .heddle/lab 2
    has_rows 'SELECT 1 FROM runs WHERE id = 4'
    run lab resume
    expect_rows 100 'SELECT count(*) FROM runs'
}

test_a_run_that_finds_no_room_only_interrupts_its_task() {
    fill_disk /timers 4
    expect_rows 5 'SELECT count(*) FROM runs'
    run lab resume
    expect_rows 100 'SELECT count(*) FROM runs'
}

test_writers_at_once() {
    set_up_counting
    local writers=() i
    for i in 1 2; do
        lab run --runs 40 >"../run$i" 2>&1 &
        writers+=($!)
    done
    for i in 1 2 3 4; do
        { echo seconds; seq "$i" $((i + 499)); } | lab import - >/dev/null &
        writers+=($!)
    done
    for i in "${writers[@]}"; do
        wait "$i"
    done
    expect_rows '80 80 500 500 500 500' 'SELECT count(*) FROM cells JOIN runs ON cell = cells.id GROUP BY sweep ORDER BY 1'
    expect_sound_database
}

test_a_database_that_is_not_ours_is_left_alone() {
    put times.csv seconds 1
    sqlite3 other.db 'CREATE TABLE mine (x)'
    run lab import times.csv --database newer.db
    sqlite3 newer.db 'PRAGMA user_version = 99'
    md5sum other.db newer.db times.csv >sums
    expect_status 2 lab import times.csv --database other.db
    expect_match err "some other program's"
    expect_status 2 lab report --database newer.db
    expect_match err 'needs a newer Heddle'
    expect_status 2 lab import times.csv --database times.csv
    expect_match err 'not a database'
    run md5sum -c sums
}
