# shellcheck shell=bash
# The race report as a whole: its text, and what it says of runs that do not finish.

# Writes racy.c, which races and then runs the given statement on line 12.
write_racy() {
    cat >racy.c <<EOF
#include <assert.h>
#include <cilk/cilk.h>
int total;
static void add(int n) {
    total += n;
}
static void work(int n) { add(n); }
int main(int argc, char **argv) {
    cilk_spawn work(1);
    work(2);
    cilk_sync;
    $1
    return argv[argc] != 0;
}
EOF
}

test_text_names_both_accesses_and_their_callers() {
    write_racy ""
    expect_status 1 "$HEDDLE" race racy.c
    expect_match out "^racy.c:5:5: error: race on 'total', written here in add"
    expect_match out "^racy.c:5:5: note: and read here in add"
    expect_count out "racy.c:7: called from work" 2
    expect_match out "racy.c:9: spawned by main"
    expect_match out "racy.c:10: called from main"
    expect_match out "^racy.c:9: note: .* this spawn"
    expect_no_match out "__heddle"
}

test_same_report_every_time_and_at_any_optimisation() {
    expect_status 1 "$HEDDLE" race --json "$HERE/programs/names.c"
    mv out first
    expect_status 1 "$HEDDLE" race --json "$HERE/programs/names.c" -O3 -flto -static -s
    expect_same_file first out
}

test_crash_keeps_races_and_names_its_place() {
    for statement in '*(volatile int *)argv[argc] = 1;' 'assert(argc == 9);'; do
        write_racy "$statement"
        expect_status 1 "$HEDDLE" race racy.c
        expect_match out "1 race so far"
        expect_match err "^racy.c:12: error: .*crashed"
    done
}

test_time_out_keeps_races_and_names_its_place() {
    write_racy 'for (;;) {}'
    expect_status 1 "$HEDDLE" race --timeout 1 racy.c
    expect_match out "race on 'total'"
    expect_match err "^racy.c:12: error: "
}

test_unfinished_run_gives_no_comfort() {
    echo 'int main(void) { __builtin_trap(); }' >trap.c
    expect_status 4 "$HEDDLE" race trap.c
    expect_no_match out "no races"
}

test_threads_of_a_library_are_named_and_not_passed() {
    cat >library.c <<'EOF'
#include <pthread.h>
int in_a_thread(void *(*run)(void *)) { pthread_t t; pthread_create(&t, 0, run, 0); return pthread_join(t, 0); }
EOF
    run "$HEDDLE_CC" -shared -fPIC library.c -o library.so
    cat >threads.c <<'EOF'
int x, in_a_thread(void *(*)(void *));
static void *run(void *argument) { x++; return argument; }
int main(void) { return in_a_thread(run); }
EOF
    expect_status 4 "$HEDDLE" race threads.c "$PWD/library.so"
    expect_match err "threads of its own"
    expect_no_match out "no races"
}

test_a_library_may_call_the_program_before_it_has_started() {
    echo 'void prepare(void); __attribute__((constructor)) void start(void) { prepare(); }' >library.c
    run "$HEDDLE_CC" -shared -fPIC library.c -o library.so
    write_racy 'if (!ready) return 1;'
    sed -i 's/^int total;/int total, ready; void prepare(void) { ready = 1; }/' racy.c
    expect_status 1 "$HEDDLE" race --json racy.c -Wl,--no-as-needed "$PWD/library.so"
    expect_equal '["total",true]' "$(jq -c '[.races[].variable, .complete]' out)"
}

test_uninstrumented_library_links_and_may_share_our_names() {
    echo 'int order, strand; int on_fork(int n) { return n + order; }' >library.c
    run "$HEDDLE_CC" -c library.c
    cat >main.c <<'EOF'
#include <cilk/cilk.h>
int on_fork(int);
int main(void) { int x = cilk_spawn on_fork(0); cilk_sync; return x; }
EOF
    run "$HEDDLE" race main.c library.o
    expect_match out "no races"
}

test_race_in_a_shared_library() {
    cat >library.c <<'EOF'
#include <cilk/cilk.h>
static int hits;
void hit(void) { cilk_for (int i = 0; i < 2; i++) hits++; }
EOF
    run "$HEDDLE" cc --heddle-tool=race -shared -fPIC library.c -o libhit.so
    cat >main.c <<'EOF'
#include <dlfcn.h>
int main(void) { ((void (*)(void))dlsym(dlopen("./libhit.so", RTLD_NOW), "hit"))(); }
EOF
    expect_status 1 "$HEDDLE" race main.c
    expect_match out "^library.c:3:51: error: race on 'hits'"
}

test_awkward_path() {
    write_racy ""
    mkdir "é 100%"
    mv racy.c "é 100%/a b.c"
    expect_status 1 "$HEDDLE" race --json "é 100%/a b.c"
    expect_equal "é 100%/a b.c" "$(jq -r '[.races[0] | .accesses[].file, .construct.file] | unique[]' out)"
}

test_distant_iterations_are_named() {
    cat >far.c <<'END'
#include <cilk/cilk.h>
double up[20000], down[20000];
int main(void) {
    cilk_for (int i = 0; i < 9000; i++)
        up[i + 7000] = up[i];
    cilk_for (int i = 0; i < 9000; i++)
        down[12000 - i] = down[19000 - 2 * i];
}
END
    expect_status 1 "$HEDDLE" race --json far.c
    jq --exit-status '.races | map(.accesses[:2] | map({(.kind): .iteration}) | add)
        | .[0].read == .[0].write + 7000 and 12000 - .[1].write == 19000 - 2 * .[1].read' out
}

test_false_sharing_and_varying_results_are_no_faults() {
    cat >slots.c <<'END'
#include <cilk/cilk.h>
#include <pthread.h>
_Alignas(64) long counts[4];
int last;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
int main(void) {
    cilk_for (int part = 0; part < 4; part++) {
        for (int i = 0; i < 5000; i++)
            counts[part]++;
        pthread_mutex_lock(&lock);
        last = part;
        pthread_mutex_unlock(&lock);
    }
}
END
    echo "sources: slots.c" >heddle.yaml
    expect_status 0 "$HEDDLE" race
    expect_match out "^slots.c:9:13: warning: false sharing on 'counts\[i\]'"
    expect_match out "^race  no races; 1 case of false sharing$"
    echo "tools: { race: { varying: true } }" >>heddle.yaml
    expect_status 0 "$HEDDLE" race --sarif
    expect_equal "false-sharing warning varying note" \
        "$(jq -r '[.runs[].results[] | .ruleId, .level] | join(" ")' out)"
    echo "suppress: [{ kind: false-sharing, variable: counts }, { kind: varying }]" >>heddle.yaml
    expect_status 0 "$HEDDLE" race
    expect_match out "^race  no races$"
}

test_a_program_may_have_names_that_libc_has() {
    echo 'int pause = 2; double accept(double x) { return x / 2; } int wait(void) { return 7; }' >own.c
    cat >main.c <<'EOF'
extern int pause;
double accept(double);
int wait(void);
int main(void) { return ++pause + accept(8) != wait(); }
EOF
    expect_status 0 "$HEDDLE" race main.c own.c
}
