# shellcheck shell=bash
# The scheduler's promises. The programs are in runtime/.

build() {
    run "$HEDDLE" cc -O2 -D_GNU_SOURCE -Wno-cilk-spawn-before-sync "$HERE/runtime/$1" "${@:2}" -o program
}

test_one_worker_keeps_the_serial_order() {
    build steals.c
    CILK_NWORKERS=1 expect_output "(2(1(0)c012)c012)" ./program
}

test_every_continuation_can_be_stolen() {
    build steals.c
    for workers in 2 3 20; do
        CILK_NWORKERS=$workers expect_output "$workers workers met" timeout 60 ./program
    done
}

test_threads_enter_at_once() {
    build threads.c -lm
    for workers in 1 2 8; do
        CILK_NWORKERS=$workers expect_output "0 faults, child 0" timeout 60 ./program
    done
}

test_workers_change_between_phases_and_sleep() {
    build api.c
    CILK_NWORKERS=5 expect_output "5 0, 0 3 0 4 1 1, 0 1 0 4 1 1, 0 6 0 4 1 1, 1 1 2 3" ./program
}

test_default_follows_affinity() {
    build steals.c
    local allowed
    allowed=$(taskset -pc $$ | sed 's/.*: //; s/[-,].*//')
    expect_output "(2(1(0)c012)c012)" env -u CILK_NWORKERS taskset -c "$allowed" ./program
}

test_bad_settings_are_named() {
    build depth.c
    CILK_NWORKERS=two expect_status 1 ./program 1
    expect_match err "CILK_NWORKERS is 'two'"
    CILK_STACKSIZE=1 expect_status 1 ./program 1
    expect_match err "CILK_STACKSIZE is '1'"
}

test_depth_is_bounded_by_the_stack_alone() {
    ulimit -Ss 8192
    build depth.c
    CILK_NWORKERS=1 expect_output 50000 ./program 50000
    CILK_NWORKERS=2 expect_output 50000 ./program 50000 thief
    export QEMU_STACK_SIZE=100M # under tests/aarch64, the main thread's stack cannot grow
    CILK_NWORKERS=1 CILK_STACKSIZE=100M expect_output 500000 ./program 500000
    CILK_NWORKERS=2 CILK_STACKSIZE=100M expect_output 500000 ./program 500000 thief
}

test_overflow_names_the_setting() {
    ulimit -Ss 8192 -c 0
    build depth.c
    CILK_NWORKERS=1 expect_status 139 ./program 100000000
    expect_match err "stack overflow.*CILK_STACKSIZE"
    CILK_NWORKERS=2 expect_status 139 ./program 100000000 thief
    expect_match err "stack overflow.*CILK_STACKSIZE"
}

test_other_faults_are_not_called_overflows() {
    ulimit -c 0
    cat >fault.c <<'END'
#include <cilk/cilk.h>
int *volatile nowhere;
int main(void) { cilk_for (int i = 0; i < 9; i++) *nowhere = i; }
END
    run "$HEDDLE" cc fault.c -o program
    expect_status 139 ./program
    expect_no_match err overflow
}

test_a_million_spawns_take_constant_memory() {
    build flat.c
    CILK_NWORKERS=4 run ./program
    expect_match out '^1001000 [01]$'
}

test_random_numbers_ignore_the_schedule() {
    build random.c -lopencilk-pedigrees
    CILK_NWORKERS=1 run ./program 1
    expect_match out ' 0 repeats, even$'
    local expected
    expected=$(<out)
    CILK_NWORKERS=3 expect_output "$expected" ./program 1
    CILK_NWORKERS=64 HEDDLE_STRESS=1 expect_output "$expected" ./program 1
    run ./program 2
    [[ $(<out) != "$expected" ]] || fail "the seed changes nothing"
}

test_abort_stops_descendants() {
    build abort.cilk
    for workers in 3 8; do
        expect_output "42 1 0 1, 42 1 0 1, 84 84 on $workers with mine" \
            timeout 60 ./program --nproc $workers --yield mine
    done
}

test_an_endless_loop_is_named() {
    ulimit -c 0
    cat >endless.c <<'END'
#include <cilk/cilk.h>
int main(int argc, char **argv) {
    cilk_for (int i = 0; i < 9; i += argc - 1) {}
}
END
    run "$HEDDLE" cc endless.c -o program
    expect_status 134 ./program
    expect_match err '^endless.c:3: error: .*stride is 0'
}

test_backtrace_crosses_steals() {
    build backtrace.c -O0 -g
    CILK_NWORKERS=3 run gdb -nx -batch -ex 'break stop_here' -ex run -ex backtrace -ex up \
        -ex 'print i * scale' -ex 'frame function outer' -ex 'print landmark' ./program
    expect_match out '^#1 .* inner.*backtrace.c:19$'
    expect_match out '^#[0-9]+ .* outer \(\) at .*backtrace.c:25$'
    expect_match out '^#[0-9]+ .* main \(\) at .*backtrace.c:29$'
    expect_match out '^[$]1 = 10$'
    expect_match out '^[$]2 = 77$'
}

test_loops_vectorise_without_alias_checks() {
    run "$HEDDLE" cc -O3 -S "$HERE/runtime/vector_loop.c" -o loop.s
    expect_match loop.s 'mulps|fmul.*\.4s'
    expect_match loop.s 'paddq|add.*\.2d'
}

test_a_library_shares_the_runtime() {
    cat >library.c <<'END'
#include <cilk/cilk_api.h>
#include <cilk/reducers.h>
extern cilk_sum(long) total;
void add_up(int n) { cilk_for (int i = 0; i < n; i++) total += i; }
int library_workers(void) { return __cilkrts_get_nworkers(); }
END
    cat >main.c <<'END'
#include <cilk/cilk_api.h>
#include <cilk/reducers.h>
#include <stdio.h>
cilk_sum(long) total;
int pool, settings, library_workers(void);
void add_up(int n);
int main(void) {
    __cilkrts_set_param("nworkers", "5");
    for (int i = 0; i < 100; i++) cilk_spawn add_up(1000);
    add_up(0);
    cilk_sync;
    printf("%ld %d", total, library_workers());
}
END
    run_quietly "$HEDDLE" cc -O2 -shared -fPIC library.c -o libadd.so
    run_quietly "$HEDDLE" cc -O2 main.c -L. -ladd "-Wl,-rpath,$PWD" -o program
    HEDDLE_STRESS=1 expect_output "49950000 5" ./program
}

intel_syntax() {
    [[ $(uname -m) != x86_64 || $HEDDLE_CC != gcc ]] || echo -masm=intel
}

test_a_loaded_library_shares_the_runtime() {
    cat >plugin.c <<'END'
#include <cilk/reducers.h>
void add(cilk_sum(long) *total, long n) { *total += n; }
END
    cat >main.c <<'END'
#include "steal.h"
#include <cilk/reducers.h>
#include <dlfcn.h>
int main(void) {
    void (*add)(cilk_sum(long) *, long) = dlsym(dlopen("./plugin.so", RTLD_NOW), "add");
    cilk_sum(long) total = 0;
    STEAL();
    add(&total, 5);
    printf("%ld", total);
    cilk_sync;
    printf(" %ld", total);
}
END
    run "$HEDDLE" cc -O2 -shared -fPIC plugin.c -o plugin.so
    run "$HEDDLE" cc -O2 -I"$HERE" main.c -ldl -o program
    CILK_NWORKERS=2 expect_output "5 5" ./program
}

test_c_calls_a_cilk5_procedure() {
    echo 'cilk int twice(int n) { return 2 * n; }' >library.cilk
    cat >main.c <<'END'
#include <cilk.h>
#include <stdio.h>
int EXPORT(twice)(CilkContext *const, int);
int main(int argc, char **argv) {
    CilkContext *context = Cilk_init(&argc, argv);
    printf("%d %d", EXPORT(twice)(context, argc), Cilk_active_size);
    Cilk_terminate(context);
}
END
    run_quietly "$HEDDLE" cc main.c library.cilk -o program
    expect_output "4 3" ./program --nproc 3 mine
}

test_hardened_and_sanitized_builds_steal() {
    local flags
    run "$HEDDLE" cc --serial "$HERE/programs/stack_memory.c" -o serial
    ./serial >expected
    for flags in "-O2 -fstack-protector-all -fstack-clash-protection -D_FORTIFY_SOURCE=2" \
        "-O3 -march=native -flto" "-Os -static" "-O2 $(intel_syntax)" "-O1 -fsanitize=address,undefined"; do
        read -ra flags <<<"$flags"
        run "$HEDDLE" cc "${flags[@]}" "$HERE/programs/stack_memory.c" -o program
        CILK_NWORKERS=4 run_quietly ./program
        expect_same_file expected out
    done
}

test_unused_header_functions_are_left_out() {
    mkdir system
    cat >system/many.h <<'END'
static inline int unused_one(void) {
#pragma GCC diagnostic push
    return 1;
#pragma GCC diagnostic pop
}
static inline int used_within(void) { return __LINE__; }
static inline int used_here(void) { return used_within(); }
END
    cat >main.c <<'END'
#include <cilk/cilk.h>
#include <many.h>
int main(void) { int line = cilk_spawn used_here(); cilk_sync; return line; }
END
    run "$HEDDLE" cc -isystem system -save-temps -c main.c
    expect_no_match main.lowered.i unused_one
    run "$HEDDLE" cc main.o -o program
    expect_status 6 ./program
}
