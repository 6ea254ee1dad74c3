# shellcheck shell=bash
# The profiler's counting in AArch64's assembly. tests/asm has the programs, and the same for x86-64.

HERE=$HEDDLE_SOURCE/tests/asm
# shellcheck source=tests/asm/counting.sh
source "$HERE/counting.sh"

check_same_results() {
    same_results -O2 -static -ffp-contract=off -fPIC -mno-outline-atomics \
        -mbranch-protection=standard
}

steps_of() {
    local one_by_one=-singlestep
    qemu-aarch64 -h | grep -- -one-insn-per-tb >/dev/null && one_by_one=-one-insn-per-tb
    qemu-aarch64 "$one_by_one" -d exec,nochain -D steps "$1.aarch64" "${@:2}"
    grep -c ^Trace steps
}

check_agrees_with_qemu() {
    local flags=(-Os -fno-jump-tables -static "$HERE/programs/control.c")
    $HEDDLE_CC "${flags[@]}" -o plain
    build_counting "${flags[@]}"
    expect_equal $(($(steps_of plain 5) - $(steps_of plain 1))) \
        $(($(work_of ./counting 5) - $(work_of ./counting 1)))
    expect_pieces_add_up
}
