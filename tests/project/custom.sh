# shellcheck shell=bash
# shellcheck disable=SC2016 # the commands have variables of their own
# Any command becomes a tool.
# shellcheck source=tests/project/common.bash
source "$HERE/common.bash"

test_compiler_messages() {
    put src/a.c 'int main(void) { int unused; return 0; }'
    configure 'tools: { warn: { command: cd src && gcc -Wall -fdiagnostics-color=always -c a.c, format: gcc } }'
    run "$HEDDLE" check --tool warn --json
    expect_json '.warn.messages | length == 1 and (.[0] | .file == "src/a.c" and .line == 1 and .column == 22
        and .level == "warning" and .rule == "-Wunused-variable")'
    expect_no_file src/a.o
    expect_status 2 "$HEDDLE" check --tool wran
    expect_match err "did you mean 'warn'"
}

test_status_of_the_command() {
    put a.c '// TODO: more'
    configure 'tools:' '  todo: { command: "echo 12:30:01: started; grep -Hn TODO a.c; exit 1" }' \
        '  error: { command: "echo a.c:1: error: bad; echo a.c:1:4: note: why" }' \
        '  broken: { command: exit 3 }' '  absent: { command: no-such-linter }'
    run "$HEDDLE" check --tool todo
    expect_match out '^todo +1 warning$'
    expect_status 1 "$HEDDLE" check --tool error
    expect_match out '^a.c:1:4: note: why'
    expect_status 4 "$HEDDLE" check --tool broken
    expect_no_match out 'no messages'
    expect_status 4 "$HEDDLE" check --tool absent
    expect_match err "^heddle.yaml:5:.*'no-such-linter' was not found"
}

test_sarif() {
    put 'src/a b.c' 'int x;'
    cat >report.sh <<'END'
echo checking
cat <<JSON
{"version": "2.1.0", "runs": [{
  "tool": {"driver": {"name": "t", "rules": [{"id": "R1", "defaultConfiguration": {"level": "error"},
    "messageStrings": {"m": {"text": "{0} is global"}}}]}},
  "originalUriBaseIds": {"SRC": {"uri": "file://$PWD/src/"}},
  "results": [
    {"ruleIndex": 0, "message": {"id": "m", "arguments": ["x"]}, "locations": [{"physicalLocation":
      {"artifactLocation": {"uri": "a%20b.c", "uriBaseId": "SRC"}, "region": {"startLine": 1}}}]},
    {"ruleId": "R2", "message": {"text": "known"}, "suppressions": [{"kind": "inSource"}]},
    {"message": 5, "locations": 7}]}]}
JSON
END
    configure 'tools:' '  t: { command: sh report.sh }' '  none: { command: "echo {", format: sarif }'
    expect_status 1 "$HEDDLE" check --tool t --json
    expect_json '.t.messages | length == 2 and .[0] == {level: "error", rule: "R1", message: "x is global", file: "src/a b.c", line: 1}'
    expect_status 4 "$HEDDLE" check --tool none
    expect_match err 'printed no SARIF'
}

test_sarif_rules_messages_and_columns_follow_the_standard() {
    put 'src/a b.c' '/* é😀 */ int x;'
    cp "$HERE/messages.sarif" .
    configure 'tools: { t: { command: cat messages.sarif } }'
    expect_status 1 "$HEDDLE" check --tool t --json
    jq -r '.t.messages[] | "\(.level) \(.rule) \(.message)"' out >messages
    put expected 'error R1/part 1, ten' 'note R1 x is {shared}' "note R2 overridden, as in 'if (x) { y }'" \
        'note X1 from a pack' 'warning R3 after an emoji' 'warning R3 disputed'
    expect_same_file expected messages
    expect_json '.t.messages[4] | .file == "src/a b.c" and .column == 14'
    expect_status 1 "$HEDDLE" check --tool t --sarif
    jq -e '.runs[0] | .columnKind and
        .invocations[0].toolExecutionNotifications[0].message.text == "x is {{shared}}"' out
}

test_a_flood_of_messages() {
    put a.c 'int x;'
    configure 'tools: { many: { command: "seq 50000 | sed s/^/a.c:1:warning:/" } }'
    run "$HEDDLE" check --tool many --json
    expect_json '.many.messages | length == 2000'
    configure 'except: a.c' 'tools: { many: { command: "seq 2005 | sed s/^/a.c:1:warning:/" } }'
    run "$HEDDLE" check --tool many
    expect_match out '^many +no new messages among the first 2000, and 5 more$'
    configure 'tools: { many: { command: "seq 2005 | sed s/^/a.c:1:warning:/; echo a.c:2:error:last" } }'
    expect_status 1 "$HEDDLE" check --tool many
    expect_match out '^many +1 error, 2000 warnings, and 5 more$'
}

test_a_rule_that_is_not_utf8_reaches_sarif() {
    put log $'a.c:1: error: bad [caf\xe9]'
    configure 'tools: { t: { command: cat log } }'
    expect_status 1 "$HEDDLE" check --tool t --sarif
    jq -e '.runs[0] | .results[0].ruleId == "caf\ufffd" and (.tool.driver.rules | length == 1)' out
}
