# shellcheck shell=bash
# A program that counts its instructions computes what it did before, and counts them exactly.

counting_cc() {
    "$HEDDLE" cc --heddle-tool=profile "$@"
}

# work_of COMMAND...
work_of() {
    rm -f records
    HEDDLE_RECORDS=$PWD/records "$@" >/dev/null
    awk '$1 == "program" { print $(NF - 6) }' records
}

# The counts of the blocks must add up to the clock, less what libc was charged.
expect_pieces_add_up() {
    expect_equal 0 "$(awk '$1 == "piece" { sum += $(NF - 3) * $(NF - 2) }
        $1 == "call" { sum += $NF ? $(NF - 12) + $(NF - 22) + $(NF - 32) : $(NF - 1) }
        $1 == "program" { print $(NF - 6) - sum }' records)"
}

# same_results FLAGS... compares every program, run under $RUNNER and linked with $RUNTIME.
same_results() {
    local program
    for program in "$HERE"/programs/*.c; do
        [[ $program != */long_branch.c || -n ${RUNNER-} ]] || continue
        if [[ ! -e ${program##*/}.expected ]]; then
            $HEDDLE_CC "$@" "$program" -o plain -lm
            ${RUNNER-} ./plain >"${program##*/}.expected"
        fi
        build_counting "$@" "$program"
        HEDDLE_RECORDS=$PWD/records ${RUNNER-} ./counting >actual || fail "$program failed with $*"
        expect_same_file "${program##*/}.expected" actual
        expect_count records '^program [1-9]' 1
        rm records
    done
}

build_counting() {
    if [[ -z ${RUNTIME-} ]]; then
        counting_cc "$@" -o counting -lm
    else
        counting_cc "$@" -c -o counting.o
        $HEDDLE_CC -static counting.o "$RUNTIME" -o counting -lm
    fi
}

need_x86_64() {
    [[ $(uname -m) == x86_64 ]] || exit 77
}

# Builds the profiler's runtime for AArch64, and points the host there.
cross_to_aarch64() {
    command -v aarch64-linux-gnu-gcc qemu-aarch64 >/dev/null || exit 77
    local runtime=$HEDDLE_SOURCE/runtime
    local compile=(aarch64-linux-gnu-gcc -O1 -D_GNU_SOURCE -I"$runtime" -I"$HEDDLE_SOURCE/include")
    local sources
    mapfile -t sources < <(printf '%s\n' "$runtime"/profile/*.[cS] | grep -v /cilkscale.c)
    "${compile[@]}" -c "$runtime/profile/cilkscale.c" # the one file with floating point
    "${compile[@]}" -mgeneral-regs-only -ffreestanding -r "${sources[@]}" cilkscale.o \
        "$runtime"/window/{passes,ending}.c -o runtime.o
    RUNTIME=$PWD/runtime.o RUNNER=qemu-aarch64
    case $HEDDLE_CC in
    *gcc*) HEDDLE_CC=aarch64-linux-gnu-gcc ;;
    *) HEDDLE_CC+=" --target=aarch64-linux-gnu" ;;
    esac
}

test_same_results_at_each_level() {
    local level
    for level in -O0 -O2 -Os; do
        same_results "$level" -ffp-contract=off
    done
}

test_same_results_in_other_code_models() {
    need_x86_64
    same_results -O3 -march=native -ffp-contract=off -fPIC -fno-plt -fcf-protection -flto
    same_results -O2 -fno-pie -static -ffunction-sections -Wl,--gc-sections
}

test_same_results_on_aarch64() {
    cross_to_aarch64
    same_results -O2 -static -ffp-contract=off -fPIC -mno-outline-atomics \
        -mbranch-protection=standard
}

test_counts_agree_with_single_stepping() {
    need_x86_64
    local level flags steps
    echo '__attribute__((constructor)) void stop(void) { __asm__("int3"); }' >stop.c
    for level in -O0 -O3 -Os; do
        flags=("$level" -fPIC -fno-semantic-interposition -static "$HERE/programs/control.c")
        $HEDDLE_CC "${flags[@]}" stop.c -o plain
        build_counting "${flags[@]}"
        "${HEDDLE%/bin/*}/tests/asm_stepper" ./plain 1 2>few || exit
        "${HEDDLE%/bin/*}/tests/asm_stepper" ./plain 5 2>many
        steps=$(($(<many) - $(<few)))
        ((steps > 1000)) || fail "only $steps steps"
        expect_equal "$steps" $(($(work_of ./counting 5) - $(work_of ./counting 1)))
        expect_pieces_add_up
    done
}

steps_under_qemu() {
    local one_by_one=-singlestep
    qemu-aarch64 -h | grep -- -one-insn-per-tb >/dev/null && one_by_one=-one-insn-per-tb
    qemu-aarch64 "$one_by_one" -d exec,nochain -D steps "$@"
    grep -c ^Trace steps
}

test_counts_agree_with_qemu_on_aarch64() {
    cross_to_aarch64
    local flags=(-Os -fno-jump-tables -static "$HERE/programs/control.c")
    $HEDDLE_CC "${flags[@]}" -o plain
    build_counting "${flags[@]}"
    expect_equal $(($(steps_under_qemu ./plain 5) - $(steps_under_qemu ./plain 1))) \
        $(($(work_of qemu-aarch64 ./counting 5) - $(work_of qemu-aarch64 ./counting 1)))
    expect_pieces_add_up
}

test_the_programs_instructions_are_all_kept_in_order() {
    echo 'void f(float *restrict a, float *b, int n) { while (n--) *a++ += *b++; }' >add.c
    "$HEDDLE" cc -O3 -g -S add.c -o plain.s
    counting_cc -O3 -g -S add.c -o counting.s
    expect_match counting.s 'addps|fadd.*4s'
    diff --minimal <(grep -P '^\t[a-z]' plain.s) <(grep -P '^\t[a-z]' counting.s) >changes || true
    expect_match changes '^>.*__heddle_clock'
    expect_no_match changes '^<'
}

test_string_instructions_are_charged_by_the_byte() {
    need_x86_64
    cat >fill.c <<'END'
char bytes[1 << 20];
int main(int count, char **arguments) {
    __builtin_memset(bytes + count, 1, count * 160000UL);
}
END
    # clang cannot be made to use them.
    HEDDLE_CC=gcc counting_cc -O2 -mstringop-strategy=rep_8byte -minline-all-stringops fill.c -o counting
    expect_equal 10000 $(($(work_of ./counting more) - $(work_of ./counting)))
}

test_exceptions_and_inline_functions() {
    cat >shared.h <<'END'
#include <stdexcept>
__attribute__((noinline)) inline int checked(int value) {
    if (value % 3 == 0)
        throw std::runtime_error("three");
    return value;
}
int other(int value);
END
    printf '#include "shared.h"\nint other(int value) { return checked(value + 1); }\n' >other.cc
    cat >main.cc <<'END'
#include "shared.h"
#include <cstdio>
int main() {
    int sum = 0;
    for (int i = 0; i < 30; i++)
        try { sum += checked(i) + other(i); } catch (std::exception &) { sum += 1000; }
    std::printf("%d\n", sum);
}
END
    "$HEDDLE" c++ --heddle-tool=profile main.cc other.cc -o counting
    HEDDLE_RECORDS=$PWD/records expect_output 20300 ./counting
    expect_match records '^call .*other.cc 2 [^ ]+ 11:_Z7checkedi [0-9]+( 0){20} 20 '
}

test_intel_syntax_is_refused() {
    need_x86_64
    expect_status 1 counting_cc -masm=intel -c "$HERE/programs/control.c"
    expect_match err 'error: .*without -masm=intel'
}
