# shellcheck shell=bash
# shellcheck disable=SC2154 # measure.sh sets the shared variables
# The same Cilk program as C and as C++, on one worker.

for program in fib nqueens stencil reducer; do
    for host in "${hosts[@]}"; do
        wanted "$program/$host" || continue
        heading "cxx: Cilk in C++ over the same in C (target for fib: 1.10)"
        cxx=${host/clang/clang++}
        rest=(-DUSE_CILK -O3 -falign-functions=64 -falign-loops=32 "$bench/programs/$program.c" "$bench/programs/harness.c")
        HEDDLE_CC=$host "$heddle" cc "${rest[@]}" -o "$work/c" || fail "$program did not build over $host"
        HEDDLE_CXX=${cxx/gcc/g++} "$heddle" c++ -x c++ "${rest[@]}" -o "$work/cxx" || fail "$program did not build as C++"
        forget_samples
        for ((round = 0; round < repeats; round++)); do
            sample c env CILK_NWORKERS=1 "$work/c"
            sample cxx env CILK_NWORKERS=1 "$work/cxx"
        done
        printf '%-19s%s%s\n' "$program/$host" "$(ratio cxx c '<=' 1.10)" "$(calculate %5.0f%% "$(noise c cxx) * 100")"
    done
done
