# shellcheck shell=bash
# shellcheck disable=SC2016 # makefiles have variables of their own
# A project is built and run in a copy, incrementally, and results name the user's files.
# shellcheck source=tests/project/common.bash
source "$HERE/common.bash"

# Its makefile knows nothing of the headers.
three_files() {
    enter_project
    put a.c '#include "outer.h"' 'int a(void) { return VALUE; }'
    put b.c 'int b(void) { return 10; }'
    put main.c '#include <stdio.h>' 'int a(void), b(void);' 'int main(void) { printf("sum %d\n", a() + b()); }'
    put outer.h '#include "inner.h"'
    put inner.h '#define VALUE 1'
    put Makefile 'sum: $(patsubst %.c,%.o,$(wildcard *.c))' $'\t$(CC) -o $@ $^'
}

expect_incremental() {
    count_compiles
    expect_compiled 'a.c b.c main.c' "$HEDDLE" race
    expect_compiled '' "$HEDDLE" race
    touch a.c
    put older 'int b(void) { return 20; }'
    touch -d 2001-01-01 older
    mv older b.c
    expect_compiled 'b.c' "$HEDDLE" race
    expect_match out 'sum 21'
    put inner.h '#define VALUE 2'
    expect_compiled 'a.c' "$HEDDLE" race
    expect_match out 'sum 22'
    rm b.c
    expect_status 3 "$HEDDLE" race
}

test_make_is_incremental() {
    three_files
    configure 'build: make' 'run: ./sum'
    expect_incremental
    expect_no_file sum
}

test_sources_are_incremental() {
    three_files
    configure 'sources: ["*.c"]'
    expect_incremental
}

test_new_flags_rebuild() {
    put a.c '#include <stdio.h>' 'int main(void) { printf("n %d\n", N); }'
    local n
    for n in 1 2; do
        put Makefile "CFLAGS = -DN=$n" 'a: a.c'
        configure 'build: make' 'run: ./a'
        run "$HEDDLE" race
        expect_match out "n $n"
    done
    for n in 3 4; do
        configure 'sources: a.c' "cflags: -DN=\$(echo $n) -lm"
        run "$HEDDLE" race
        expect_match out "n $n"
    done
}

test_the_users_own_objects_are_not_used() {
    three_files
    echo 'int c(void) { return 0; }' | gcc -c -x c - -o shipped.o
    sed -i '1s/$/ shipped.o/' Makefile
    make >/dev/null
    cp sum ../plain
    configure 'build: make' 'run: ./sum'
    run "$HEDDLE" race --json
    expect_json '.complete and (.not_instrumented | index("a.c") | not)'
    expect_same_file sum ../plain
}

test_makefile_chooses_its_compiler() {
    write_program a.c racy '#if defined __clang__ && defined KEPT
puts("clang with its flag");
#endif'
    configure 'build: make' 'run: ./a'
    local compiler
    for compiler in clang /opt/opencilk/bin/clang; do
        put Makefile "CC := $compiler -DKEPT" 'CFLAGS = -fopencilk -O3' 'a: a.o'
        expect_status 1 "$HEDDLE" race
        expect_match out '^clang with its flag'
    done
}

test_uninstrumented_is_an_error() {
    put a.c 'int main(void) { return 0; }'
    configure "build: $(command -v gcc) a.c -o a" 'run: ./a'
    local tool
    for tool in race profile memory; do
        expect_status 4 "$HEDDLE" $tool
        expect_match err '^heddle.yaml:1:.*not instrumented'
        expect_no_match out 'no races|no memory'
    done
    put b.c 'int b(int *p) { return *p; }'
    configure "build: $(command -v gcc) -c a.c && \$CC a.o b.c -o a" 'run: ./a'
    expect_status 4 "$HEDDLE" race
    expect_match err 'a.c was not instrumented'
}

test_includes_and_builds_through_dots() {
    put common/add.h '#include "total.h"' 'static void add(void) { total++; }'
    put common/total.h 'int total;'
    put headers/two.h '#define TWO 2'
    put lib/two.c 'int two(void) { return 2; }'
    enter_project
    put src/a.c '#include <cilk/cilk.h>' '#include "../../common/add.h"' '#include "headers/two.h"' \
        'int two(void);' 'int main(void) { cilk_spawn add(); add(); cilk_sync; return two() - TWO; }'
    put src/Makefile 'TOP = ../..' 'CFLAGS = -I$(TOP)' 'a: a.o $(TOP)/lib/two.o'
    configure 'build: make -C src' 'run: src/a'
    expect_status 1 "$HEDDLE" check --json
    expect_json '.race.races[0] | .accesses[0].file == "../common/add.h" and .construct.file == "src/a.c"'
    expect_json '[.profile.sites[].file] | index("src/a.c") and all(. == "src/a.c" or . == "../common/add.h")'
    expect_no_file ../lib/two.o
    cd src || exit
    put ../../common/add.h '#include "total.h"' '' 'static void add(void) { total++; }'
    expect_status 1 "$HEDDLE" race
    expect_match out '^../../common/add.h:3:25: error: race'
}

test_build_errors_name_the_users_file() {
    put src/a.c 'int main(void) { return missing; }'
    configure 'build: cd src && cc a.c' 'run: src/a.out'
    expect_status 3 "$HEDDLE" race
    expect_match err '^src/a.c:1:25: error'
    configure 'build: cc "$PWD/src/a.c"' 'run: ./a.out'
    expect_status 3 "$HEDDLE" race
    expect_match err '^src/a.c:1:25: error'
    expect_no_match err '\.heddle'
}

test_cmake_with_openmp_and_a_build_folder_of_the_users() {
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)' 'project(sim C)' 'find_package(OpenMP REQUIRED)' \
        'add_library(sum SHARED src/sum.c)' 'target_link_libraries(sum OpenMP::OpenMP_C)' \
        'add_executable(sim src/main.c)' 'target_link_libraries(sim sum)'
    put src/sum.c 'long sum(int n) { long s = 0;' '#pragma omp parallel for' 'for (int i = 0; i < n; i++)' \
        's += i * (long)i % 7;' 'return s; }'
    put src/main.c 'long sum(int);' 'int main(void) { return sum(100000) < 0; }'
    cmake -S . -B build >/dev/null
    configure 'build: cmake -S . -B build && cmake --build build' 'run: build/sim'
    expect_status 1 "$HEDDLE" check --json
    expect_json '.race.races[0].accesses[0].file == "src/sum.c" and .profile.parallelism > 1.5'
    expect_no_file build/sim
}

test_stdin_env_cwd_and_setup() {
    write_program a.c fixed 'char word[9] = "nothing"; scanf("%8s", word);
printf("%s %s %s %d\n", word, getenv("A"), getenv("B"), access("marker", F_OK));'
    put runs/marker
    put input/words hello
    configure 'sources: a.c' 'stdin: input/words' 'env: { A: "x y" }' 'cwd: runs' \
        "setup: echo once >>'$PWD/setups'; export B=\"\$A z\"; cd /" 'ignore: setups'
    run "$HEDDLE" profile
    expect_match out '^hello x y x y z 0$'
    expect_count setups once 1
    configure 'sources: a.c'
    echo typed | run "$HEDDLE" race
    expect_match out '^nothing'
}

test_what_the_program_writes_stays_in_its_mirror() {
    put above precious
    put scratch/result precious
    enter_project
    put result precious
    put listed precious
    ln -s ../scratch linked
    ln -s "$PWD/result" absolute
    put run.sh 'grep -qx precious result && test ! -e new && test ! -e listed && ./a || exit 1' \
        'dots=$(printf ".%s" .)' \
        'for file in result listed new absolute linked/result $dots/above $dots/new; do echo lost >$file; done'
    write_program a.c fixed
    configure 'build: cc a.c -I.. -o a' 'run: sh run.sh' 'outputs: [listed]'
    run "$HEDDLE" race
    run "$HEDDLE" race
    expect_equal precious "$(sort -u result listed ../above ../scratch/result)"
    expect_no_file new
    expect_no_file ../new
}

test_large_inputs_are_not_copied() {
    mkdir data
    truncate -s 300M data/big
    put a.c 'int main(void) { return 0; }'
    configure 'sources: a.c' 'run: test "$(stat -Lc %s data/big)" = 314572800 && touch data/new && ./a'
    expect_status 4 "$HEDDLE" race
    expect_match err "'data/big' is too large to copy.*inputs"
    echo 'inputs: [data]' >>heddle.yaml
    run "$HEDDLE" race
    expect_equal '' "$(find .heddle -size +20M)"
    expect_no_file data/new
}

test_a_crash_in_a_pipeline_is_no_clean_run() {
    write_program a.c fixed 'abort();'
    configure 'sources: a.c' 'run: ./a | cat; echo done'
    expect_status 4 "$HEDDLE" race
    expect_match err '^a.c:12: error: .*SIGABRT'
}

test_two_runs_at_once() {
    write_program a.c racy
    configure 'sources: a.c' 'run: ./a; sleep 2'
    "$HEDDLE" race >first &
    expect_status 1 "$HEDDLE" race
    wait $! || expect_equal 1 $?
    expect_same_file first out
}

test_scale_and_files_that_a_command_writes() {
    write_program a.c fixed
    configure 'sources: a.c'
    run "$HEDDLE" scale --runs 1 --cores 2 --svg plot.svg
    expect_match plot.svg '<svg'
}

test_link_time_optimisation_in_a_folder_with_an_apostrophe() {
    mkdir "Bob's hw" && cd "Bob's hw" || return
    echo 'int main(void) { return 0; }' >main.c
    printf 'build: $CC -O2 -flto=2 -flto-partition=max main.c -o main\nrun: ./main\n' >heddle.yaml
    run "$HEDDLE" trace
    expect_no_match err 'lto1|Error'
}

test_a_damaged_mirror_is_made_again() {
    write_program a.c racy
    configure 'sources: a.c'
    expect_status 1 "$HEDDLE" race
    truncate -s 100 .heddle/mirrors/race/manifest
    write_program a.c fixed
    run "$HEDDLE" race
}

test_a_build_in_the_folders_beside_the_project_stays_in_its_mirror() {
    put lib/two.c 'int two(void) { return 2; }'
    put lib/notes.txt precious
    put lib/Makefile 'all: two.o' 'clean:' $'\trm -f *.o *.txt'
    put Makefile 'all:' $'\t$(MAKE) -C lib clean all' $'\t$(MAKE) -C project a'
    put unrelated/file
    enter_project
    put a.c 'int two(void);' 'int main(void) { return two() - 2; }'
    put Makefile 'DIRS = lib' 'all:' $'\tfor d in $(DIRS); do $(MAKE) -C ../$$d clean all; done' $'\t$(MAKE) a' \
        'a: a.c $(wildcard ../*/two.o)'
    local build
    for build in make 'make -C ..' 'cd .. && make'; do
        configure "build: $build" 'run: ./a'
        run "$HEDDLE" race
        expect_equal 'Makefile notes.txt two.c' "$(find ../lib -type f -printf '%P\n' | LC_ALL=C sort | paste -sd ' ')"
    done
    expect_equal '' "$(find .heddle -name unrelated)"
}

test_a_header_at_an_absolute_path_outside() {
    local library="$PWD/bibliothèque" tool
    enter_project
    put a.c '#include <stdio.h>' '#include <n.h>' 'int main(void) { printf("n %d\n", N); }'
    put Makefile "CFLAGS = -I$library" 'a: a.c'
    count_compiles
    for tool in race scale; do
        put "$library/n.h" '#define N 1'
        [[ $tool == race ]] || configure 'sources: [a.c]' "cflags: -I$library"
        [[ $tool != race ]] || configure 'build: make' 'run: ./a'
        run "$HEDDLE" $tool
        expect_compiled '' "$HEDDLE" $tool
        put "$library/n.h" '#define N 2'
        run "$HEDDLE" $tool
        expect_match out 'n 2'
    done
}

test_a_header_found_through_a_search_path_above() {
    put headers/n.h '#define N 1'
    put top.h '#include "deeper/n.h"'
    put deeper/n.h '#include "headers/n.h"'
    put one.dat
    put build/unrelated
    enter_project
    put a.c '#include <stdio.h>' '#include <top.h>' 'int main(void) { printf("n %d\n", N); }'
    put Makefile 'CFLAGS = -I..' 'a: a.c'
    configure 'build: make && mkdir -p build && cd build && cd ..' 'run: ./a && ls ../*.dat' 'inputs: ["../*.dat"]'
    run "$HEDDLE" race
    put ../headers/n.h '#define N 2'
    run "$HEDDLE" race
    expect_match out '^n 2'
    expect_equal '' "$(find .heddle -name unrelated)"
}

test_a_makefile_that_passes_over_a_change() {
    put lib/n.c 'int n(void) { return 1; }'
    put lib/Makefile 'libn.a: n.o' $'\tar rc $@ $^'
    put a.c '#include <stdio.h>' 'int n(void);' 'int main(void) { printf("n %d\n", n()); }'
    put Makefile 'a: a.o lib/libn.a' 'lib/libn.a:' $'\t$(MAKE) -C lib'
    configure 'build: make' 'run: ./a'
    count_compiles
    run "$HEDDLE" race
    echo >>a.c
    expect_compiled a.c "$HEDDLE" race
    put lib/n.c 'int n(void) { return 2; }'
    run "$HEDDLE" race
    expect_match out '^n 2'
    expect_compiled '' "$HEDDLE" race
    make >/dev/null
    rm -r .heddle
    expect_status 4 "$HEDDLE" race
    expect_match err "your own 'lib/libn.a'"
    run "$HEDDLE" memory
    expect_match out "^heddle.yaml:1:.*warning: .*your own 'lib/libn.a'"
    run "$HEDDLE" profile
    expect_count out "your own 'lib/libn.a'" 1
    echo 'outputs: [lib/libn.a]' >>heddle.yaml
    run "$HEDDLE" check
    expect_no_match out 'your own'
}

test_a_program_that_does_not_depend_on_its_library_is_linked_again() {
    put n.c 'int n(void) { return 1; }'
    put a.c '#include <stdio.h>' 'int n(void);' 'int main(void) { printf("n %d\n", n()); }'
    put Makefile 'all: libn.a a' 'libn.a: n.o ; ar rc $@ $^' 'a: a.o ; $(CC) -o $@ a.o libn.a'
    configure 'build: make' 'run: ./a'
    count_compiles
    run "$HEDDLE" race
    put n.c 'int n(void) { return 2; }'
    expect_compiled n.c "$HEDDLE" race
    expect_match out '^n 2'
    sed -i 's/^a: a.o ;/a: | a.o ;/' Makefile
    run "$HEDDLE" race
    put n.c 'int n(void) { return 3; }'
    run "$HEDDLE" race
    expect_match out '^n 3'
}

test_a_compiler_cache_is_bypassed() {
    put cache '#!/bin/sh' 'test -n "$CCACHE_DISABLE" && exec "$@"'
    put a.c 'int main(void) { return 0; }'
    configure 'build: sh cache gcc a.c' 'run: ./a.out'
    run "$HEDDLE" race
}

test_a_makefile_that_cmake_wrote_is_left_out() {
    put CMakeLists.txt
    put Makefile '# CMAKE generated file: DO NOT EDIT!' 'all:' $'\t'"touch '$PWD/written'"
    configure 'build: make' 'run: ./a'
    expect_status 3 "$HEDDLE" race
    expect_match err 'build folder of its own'
    expect_no_file written
}

test_flags_in_a_file_that_the_build_reads() {
    put a.c '#include <stdio.h>' 'int main(void) { printf("n %d\n", N); }'
    put Makefile 'include make.inc' '-include $(CURDIR)/settings # ours' 'a: a.c'
    configure 'setup: . ./env.sh' 'build: sh build.sh' 'run: ./a'
    put env.sh true
    put build.sh make
    local n=0 file
    for file in make.inc settings env.sh build.sh; do
        truncate -s 0 make.inc settings
        for n in $((n + 1)) $((n + 2)); do
            case $file in
            env.sh) put env.sh "export CFLAGS=-DN=$n" ;;
            build.sh) put build.sh "make CFLAGS=-DN=$n" ;;
            *) put $file "CFLAGS = -DN=$n" ;;
            esac
            run "$HEDDLE" race
            expect_match out "^n $n"
        done
    done
}
