# shellcheck shell=bash
# shellcheck disable=SC2154 # measure.sh sets the shared variables
# Array sections: each kernel beside the same loop, written out and built by the host alone.

# take_samples HOST KERNEL LEVEL
take_samples() {
    local round both=("$3" -falign-functions=64 -falign-loops=64 "-DKERNEL=$2"
        "$bench/programs/sections.c" "$bench/programs/harness.c")
    "$1" "${both[@]}" -o "$work/loop" || fail "the loop of $2 did not build over $1"
    HEDDLE_CC=$1 "$heddle" cc -DUSE_SECTIONS "${both[@]}" -o "$work/sections" ||
        fail "$2 did not build over $1"
    forget_samples
    for ((round = 0; round < repeats; round++)); do
        sample loop "$work/loop"
        sample sections "$work/sections"
    done
}

for kernel in axpy stencil mask dot; do
    for host in "${hosts[@]}"; do
        wanted "$kernel/$host" || continue
        heading "\
sections: time with sections over time with the loop written out (target: at most 1.05).
                         -O2      noise     -O3      noise"
        printf '%-21s' "$kernel/$host"
        for level in -O2 -O3; do
            take_samples "$host" "$kernel" $level
            ratio sections loop '<=' 1.05
            calculate '%5.0f%%' "$(noise sections loop) * 100"
        done
        echo
    done
done
