# shellcheck shell=bash
# The tools other than the race checker, and that one's edits.
# shellcheck disable=SC2016 # !$omp is Fortran
# shellcheck source=tests/fortran/common.bash
source "$HEDDLE_SOURCE/tests/fortran/common.bash"

heat=$HEDDLE_SOURCE/examples/heat

test_example() {
    expect_status 1 "$HEDDLE" race --json "$heat/racy.f90" -- 3
    expect_equal "$(grep -no 'race on .*' "$heat/racy.f90")" \
        "$(jq -r '.races[] | "\(.accesses[0].line):race on \(.variable)"' out)"
    run "$HEDDLE" race "$heat/fixed.f90" -- 3
}

test_profile() {
    run "$HEDDLE" profile --json --once "$heat/fixed.f90" -- 15
    expect_no_match out 'MOD_|MAIN__|_omp_fn'
    expect_equal 'relax 15' "$(jq -r '.sites[] | select(.callee == "omp parallel do")
        | "\(.function) \(.iterations / .count)"' out)"
}

test_memory() {
    put over.f90 'module store' 'contains' 'subroutine fill(a)' 'real :: a(*)' 'a(11) = 1' \
        'end subroutine' 'end module' 'program over' 'use store' 'real, allocatable :: kept(:)' \
        '!$omp barrier' 'allocate (kept(10))' 'call fill(kept)' 'end program'
    expect_status 1 "$HEDDLE" memory over.f90
    expect_match out '^over.f90:5: error: overflow: fill writes'
    expect_match out 'called from over$'
    expect_match out 'would be number 11'
    expect_no_match out 'leak|from main'
}

# Each loop is left in another way, and only `main/loop1` takes any time.
write_loops() {
    put loops.f90 'call solve(3)' 'do i = 1, 2; call pause(); end do' 'contains' \
        'subroutine pause()' 'call execute_command_line("sleep 0.05")' 'end subroutine' 'end' \
        'subroutine solve(n)' 'integer, volatile :: k' \
        '!$omp parallel do' 'do i = 1, n' 'do j = 1, n' 'end do' 'end do' '!$omp end parallel do' \
        'do 10 i = 1, n' 'if (i == 2) go to 20' '10 k = i' \
        '20 do while (k < 5)' 'k = k + 1' 'if (k == 4) return' 'end do' 'end subroutine'
}

test_lab() {
    enter_project
    write_loops
    configure 'sources: [loops.f90]'
    run "$HEDDLE" lab run --runs 1 --warmup 0 --workers 1 --json
    expect_equal 'main/loop1:2 solve/loop1:11 solve/loop2:16 solve/loop3:19' \
        "$(jq -r '[.rows[] | select(.line) | "\(.interval):\(.line)"] | sort | join(" ")' out)"
    jq -e '[.rows[] | select(.line) | {(.interval): .seconds}] | add
        | .["main/loop1"] > 0.1 and .["solve/loop2"] + .["solve/loop3"] < 0.1' out >/dev/null ||
        fail 'a jump left its interval open'
}

test_trace() {
    write_loops
    OMP_NUM_THREADS=2 run "$HEDDLE" trace loops.f90 --sensor 'solve/loop1*' --json
    expect_equal 'solve/loop1.1:3 solve/loop1:1' \
        "$(jq -r '[.sensors[] | "\(.name):\(.count)"] | sort | join(" ")' out)"
    expect_no_match out 'MOD_|MAIN__|_omp_fn'
}

test_loops_reads_only_c() {
    expect_status 2 "$HEDDLE" loops show "$heat/fixed.f90"
    expect_match err "'heddle loops' reads C"
}
