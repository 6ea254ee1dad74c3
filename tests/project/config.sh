# shellcheck shell=bash
# Each mistake in heddle.yaml gets its line and its cure.
# shellcheck source=tests/project/common.bash
source "$HERE/common.bash"

# refused STATUS LINE PATTERN YAML-LINE...
refused() {
    configure "${@:4}"
    expect_status "$1" "$HEDDLE" race
    expect_match err "^heddle.yaml:$2:[0-9]+: error: "
    expect_match err "$3"
}

test_unknown_keys_get_a_suggestion() {
    refused 2 2 "did you mean 'timeout'" 'sources: a.c' 'timout: 5'
    refused 2 1 "did you mean 'run'" 'command: ./a'
    refused 2 1 "did you mean 'build'" 'Build: make'
    refused 2 1 'its keys are version, build, run' 'frobnicate: 1'
    refused 2 2 "did you mean 'profile'" 'tools:' '  profil: { enabled: false }'
    refused 2 1 "did you mean 'enabled'" 'tools: { memory: { enable: no } }'
    refused 2 1 "did you mean 'dir'" 'remote: { host: a, folder: b }'
}

test_keys_that_are_missing_or_clash() {
    refused 2 1 "run: ./sim 100" 'build: make'
    refused 2 1 "build: make" 'run: ./a'
    refused 2 3 "both say how to build" 'build: make' 'run: ./a' 'sources: [a.c]'
    refused 2 3 "make CFLAGS" 'build: make' 'run: ./a' 'cflags: -O2'
    refused 2 3 "put the arguments in the command" 'build: make' 'run: ./a' 'args: 5'
    configure 'version: 1'
    expect_status 2 "$HEDDLE" race
    expect_match err 'names no program'
}

test_values_of_the_wrong_kind() {
    refused 2 1 'not a list' 'run: [./a, 5]'
    refused 2 1 'write 120' 'timeout: 2min'
    refused 2 1 'whole number' 'cores: many'
    refused 2 1 'does not set a variable' 'env: [A]'
    refused 2 1 'within the project' 'cwd: ../elsewhere'
    refused 2 1 'true or false' 'tools: { memory: { enabled: maybe } }'
    refused 2 1 'a key must be a word' 'slurm: { [a]: b }'
    refused 2 1 'or sarif' 'tools: { lint: { command: x, format: xml } }'
    refused 2 1 'a name for ssh' 'remote: { host: -oProxyCommand=x }'
    refused 2 1 'for this project alone' 'remote: { host: a, dir: "~/" }'
    refused 2 1 'for this project alone' 'remote: { host: a, dir: work/../.. }'
    refused 2 1 'a field of the JSON' 'tools: { schema: { command: x } }'
}

test_broken_yaml() {
    refused 2 2 'colon and a space' 'build: make' 'run:./a' 'timeout: 5'
    refused 2 1 'single quotes' 'run: ./a -x: 5'
    refused 2 1 'close the bracket' 'sources: [a.c, b.c' 'args: 5'
}

test_files_that_are_not_there() {
    write_program src/main.c fixed
    refused 2 1 "did you mean 'src/main.c'" 'sources: [main.c]'
    refused 2 2 "'stdin' names 'in.txt'" 'sources: src/*.c' 'stdin: in.txt'
    refused 2 2 'no such folder' 'sources: src' 'cwd: runs'
}

test_commands_that_are_wrong() {
    write_program a.c fixed 'if (argc < 2) return 1;'
    local build='build: cc a.c -o simulate'
    refused 4 2 'the build made ./simulate' "$build" 'run: ./sim 5'
    refused 4 2 'the build made ./simulate' "$build" 'run: simulate 5'
    refused 4 2 'given no arguments' "$build" 'run: ./simulate'
    refused 4 2 "must run the program that the build makes: ./simulate" "$build" 'run: echo 5'
    refused 3 1 'was not found' 'build: mkae' 'run: ./a'
    refused 3 1 'make -C' 'build: make' 'run: ./a'
    refused 3 3 "'setup' command failed" "$build" 'run: ./a' 'setup: "false"'
    refused 3 3 "ended its shell" "$build" 'run: ./a' 'setup: exit 0'
    configure "$build;" 'run: ./simulate 5;'
    run "$HEDDLE" race
}

test_files_as_people_save_them() {
    enter_project 'mon projét'
    write_program 'größe 1.c' racy '/* caf'$'\xe9'' */ puts(argv[1]);'
    sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' 'größe 1.c'
    printf '\xef\xbb\xbf# caf\xe9\r\n---\r\nsources:\r\n  - größe 1.c\r\nargs: [é è]\r\nremote:\r\nlab: {}' >heddle.yaml
    expect_status 1 "$HEDDLE" race
    expect_match out '^é è$'
    expect_match out '^größe 1.c:6:18: error: race'
    printf 'sources: "*.c"\nargs: 7\n' | iconv -t UTF-16 >heddle.yaml
    expect_status 1 "$HEDDLE" race
    expect_match out '^7$'
}

test_a_tool_has_its_own_settings() {
    write_program a.c fixed 'printf("%s %s %s\n", argv[1], getenv("A"), getenv("B"));'
    configure 'sources: a.c' 'args: big' 'cores: 12' 'env: { A: 1, B: 2 }' \
        'tools: { race: { run: ./small-a small, env: [B=3] } }'
    run "$HEDDLE" race
    expect_match out '^small 1 3$'
    run "$HEDDLE" profile
    expect_match out '^big 1 2$'
    expect_match out 'on 12 cores'
    run "$HEDDLE" race -- given
    expect_match out '^given 1 3$'
}

test_a_tool_that_lost_its_indent() {
    configure 'sources: a.c' 'tools:' 'race:' '  args: 1'
    expect_status 2 "$HEDDLE" race
    expect_match err "^heddle.yaml:3:1: error: .*under 'tools'"
}

test_datasets_in_the_personal_file() {
    configure 'sources: a.c'
    put heddle.local.yaml 'lab: { datasets: { small: [[10]] } }'
    expect_status 2 "$HEDDLE" race
    expect_match err "^heddle.local.yaml:1:[0-9]+: error: 'small' must be one word"
}
