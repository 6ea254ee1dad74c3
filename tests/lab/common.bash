# shellcheck shell=bash
# What the lab's tests share. None depends on how long a run takes, but for lower bounds on sleeps.
# shellcheck source=tests/remote/common.bash
source "$HEDDLE_SOURCE/tests/remote/common.bash"

lab() {
    "$HEDDLE" lab "$@"
}

# ask SQL [VALUE...]: prints the rows as CSV, on one line and without the headings.
ask() {
    lab sql --csv "$@" | sed 1d | paste -sd ' '
}

# expect_rows ROWS SQL [VALUE...]
expect_rows() {
    expect_equal "$1" "$(ask "${@:2}")"
}

has_rows() {
    [[ -n $(ask "$@" 2>/dev/null) ]]
}

# write_main STATEMENTS: a program whose loop main/loop1 sleeps for 2 ms.
write_main() {
    put main.c '#include <stdio.h>' '#include <stdlib.h>' '#include <string.h>' '#include <unistd.h>' \
        'int main(int argc, char **argv) {' '    for (int i = 0; i < 2; i++)' '        usleep(1000);' \
        "    $1" '    return 0;' '}'
}

# configure_lab LINE...: those go under `lab`.
configure_lab() {
    configure 'sources: "*.c"' 'lab:' "${@/#/  }"
}

expect_sound_database() {
    expect_equal ok "$(sqlite3 .heddle/lab/results.db 'PRAGMA integrity_check; PRAGMA foreign_key_check')"
    expect_rows 0 "SELECT count(*) FROM runs WHERE id NOT IN (SELECT run FROM timings WHERE interval = 'total')"
}
