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

# same_results FLAGS... compares every program.
same_results() {
    local program
    for program in "$HERE"/programs/*.c; do
        [[ $program != */long_branch.c || -n ${IS_EMULATED-} ]] || continue
        if [[ ! -e ${program##*/}.expected ]]; then
            $HEDDLE_CC "$@" "$program" -o plain -lm
            ./plain >"${program##*/}.expected"
        fi
        build_counting "$@" "$program"
        HEDDLE_RECORDS=$PWD/records ./counting >actual || fail "$program failed with $*"
        expect_same_file "${program##*/}.expected" actual
        expect_count records '^program [1-9]' 1
        rm records
    done
}

build_counting() {
    counting_cc "$@" -o counting -lm
}

need_x86_64() {
    [[ $(uname -m) == x86_64 ]] || exit 77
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
