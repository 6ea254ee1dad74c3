# shellcheck shell=bash
# The tools on C++, where a test needs more than a program with its expectations.

cases=$HEDDLE_SOURCE/tests/cxx

# marked FILE LABEL: the number of each line with `// LABEL`, and the words after that.
marked() {
    grep -n "// $2" "$1" | sed "s|:.*// $2:\?||" | sort -u
}

# C++ is slow to compile, so each host takes only some of the programs unless ALL is set.
check_no_false_alarms() {
    local source flags chosen='/(exceptions|operands)'
    [[ $HEDDLE_CC == gcc ]] || chosen=/reducer_classes
    for source in "$cases"/programs/*.cpp; do
        [[ $source =~ $chosen\.cpp$ || -n ${ALL-} ]] || continue
        read -ra flags <<<"$(sed -n 's|^// flags: ||p' "$source")"
        expect_status 0 "$HEDDLE" race "$source" "${flags[@]}"
    done
}

check_same_profile_as_c() {
    local language
    for language in c c++; do
        expect_status 0 "$HEDDLE" profile --json --cores 16 -x $language "$cases/profile/twin.c"
        jq -c '(.advice[] | [.line, .strategy]),
            (.sites | map([.line, .kind, .function, .callee, .count]) | sort[])' out >"$language.rows"
        mv out "$language.json"
    done
    expect_same_file c.rows c++.rows
    jq -se '[.[1].work / .[0].work, .[1].span / .[0].span] | all(. > 0.98 and . < 1.02)' \
        c.json c++.json || fail "the work or the span differs from C's"
}

check_profile_of_library() {
    local source=$cases/profile/library.cpp
    expect_status 0 "$HEDDLE" profile --json --cores 16 "$source"
    expect_equal '[]' "$(jq -c '[(.sites, .lines, .locks, .critical_path)[].file |
        select(endswith("library.cpp") | not)]' out)"
    jq -r '.sites[] | "\(.line) \(.kind) \(.callee) in \(.function)"' out | sort >sites
    expect_equal '' "$(marked "$source" site | comm -23 - sites)"
    expect_count sites '_Z|__heddle|operator\(\)' 0
    expect_equal "$(marked "$source" hottest) parallelize the contents of std::sort" \
        "$(jq -r '.advice[0] | "\(.line) \(.title)"' out)"
    expect_equal "$(marked "$source" lock)" "$(jq '.locks[].line' out)"
    jq -e '([.sites[] | select(.kind != "serial-loop")] + [.outside_sites]) as $all |
        ($all | map(.local_work) | add) == .work and ($all | map(.local_span) | add) == .span' out ||
        fail "the local figures do not add up"
}

# Unoptimised, none of the library is inlined into the user's functions.
check_trace_of_waits() {
    local source=$cases/trace/waits.cpp level=-O0
    [[ $HEDDLE_CC == gcc ]] || level=-O2
    expect_status 0 "$HEDDLE" trace --json $level "$source"
    expect_equal "$(marked "$source" wait)" "$(jq -r '.waits[] |
        select(.kind | IN("lock", "condition", "join")) | "\(.line) \(.function)"' out | sort -u)"
}

check_example() {
    local example=$HEDDLE_SOURCE/examples/primes
    expect_status 1 "$HEDDLE" race --json "$example/racy.cpp"
    expect_equal "$(marked "$example/racy.cpp" 'race on')" \
        "$(jq -r '.races[] | "\(.accesses[].line) \(.variable)"' out | sort -u)"
    expect_status 0 "$HEDDLE" check --json "$example/fixed.cpp"
    expect_match err ': right$'
    jq -e '.profile.parallelism > 10' out || fail "it is hardly parallel"
}
