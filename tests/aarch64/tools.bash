# shellcheck shell=bash
# The tools' runtimes, where their own suites name a native compiler.
# shellcheck source=tests/trace/common.bash
source "$HEDDLE_SOURCE/tests/trace/common.bash"

# The loop's line is found through the scheduler's frames, whose return addresses are signed.
check_trace() {
    local source=$programs/steals.c word
    CILK_NWORKERS=2 trace "$source" --export export.json
    for word in spawn loop; do
        holds "any(.traceEvents[]; .cat == \"strand\" and .args.line == $(line_of "$source" $word))" \
            export.json
    done
    expect_equal 1 "$(sensor_count all)"
}
