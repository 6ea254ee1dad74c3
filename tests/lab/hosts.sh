# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # programs have variables of their own, and common.bash sets some
# Sweeps over a real sshd and a real Slurm.
# shellcheck source=tests/lab/common.bash
source "$HEDDLE_SOURCE/tests/lab/common.bash"
# shellcheck source=tests/lab/slurm.bash
source "$HERE/slurm.bash"

odd="it's \"odd\" \$(touch hacked) %s"

far_host() {
    echo "hosts: { away: { host: far, dir: '$there', ssh: ssh -F $keys/config, heddle: $HEDDLE${1:+, $1} } }"
}

test_inputs_go_out_over_ssh_and_results_come_back() {
    set_up_remote
    unset SSH_CONNECTION
    write_main 'return !getenv("SSH_CONNECTION") != atoi(getenv("HERE_ONLY") ?: "0") || !fopen(argv[1], "r");'
    put 'data/in put' 1
    put new/main.c 'int main(void) { return 0; }'
    configure_lab "$(far_host)" "variants: { base: {}, '${odd//\'/\'\'}': { replace: new/main.c } }" \
        "datasets: { '${odd//\'/\'\'}': \"'data/in put'\" }"
    HERE_ONLY=1 run lab run --runs 2 --host away,local
    expect_equal 1 "$(logins)"
    expect_rows 'away,2 local,2' "SELECT host, count(*) FROM results WHERE variant = ?1 AND dataset = ?1 AND interval = 'total' GROUP BY host" "$odd"
    expect_equal '' "$(find "$(top)" -name hacked)$(ls "$there/.heddle/lab")"
    run "$HEDDLE" scale --host away --cores 1 --runs 1 --json -- 'data/in put'
    expect_status 2 "$HEDDLE" scale --host awya
    expect_match err "did you mean 'away'"
}

test_a_sweep_goes_on_after_its_connection_is_lost() {
    set_up_remote
    write_main "FILE *log = fopen(\"$(top)/log\", \"a\"); fputs(\"x\", log); fflush(log); while (ftell(log) == 4) pause();"
    configure_lab "$(far_host)" 'warmup: 0'
    "$HEDDLE" lab run --runs 6 >/dev/null 2>../first &
    local sweep=$!
    eventually grep -qs xxxx "$(top)/log"
    lose_server
    expect_status 4 wait "$sweep"
    eventually none_is_left
    start_server
    run lab resume
    expect_rows 6 'SELECT count(*) FROM runs'
}

test_a_job_array_with_a_task_that_fails() {
    set_up_slurm
    enter_project 'my 100% project'
    write_main "return !getenv(\"SLURM_ARRAY_TASK_ID\") || strcmp(getenv(\"SLURM_JOB_ACCOUNT\"), \"course\") ||
        (!strcmp(argv[1], \"2\") && access(\"$(top)/mended\", F_OK));"
    configure_lab 'variants: { base: {}, fast: { cflags: -O1 } }' "datasets: { one: 1, two: 2, '${odd//\'/\'\'}': 3 }" \
        'hosts: { cluster: { slurm: { partition: short, account: course, time: "2:00", cores: 1 } } }'
    expect_status 4 lab run --runs 2
    expect_match err '^Submitted 3 tasks to cluster'
    expect_match out "1 task of sweep 1 failed"
    run lab status --json
    expect_json '[.tasks[].state] == ["done", "failed", "done"] and .tasks[1].troubles[0].kind == "exit"'
    touch "$(top)/mended"
    run lab retry
    expect_match err '^Submitted 1 task to cluster'
    expect_rows 12 "SELECT count(*) FROM runs WHERE state = 'ok'"
    sed -i 's/partition: short/partition: none/' heddle.yaml
    expect_status 2 lab run
    expect_match err '[Ii]nvalid partition'
    expect_status 2 "$HEDDLE" doctor
    expect_match out 'broken .*[Ii]nvalid partition'
}

test_jobs_are_cancelled_and_losses_are_told() {
    set_up_slurm
    enter_project
    write_main "fopen(\"$(top)/started\", \"w\"); pause();"
    configure_lab 'datasets: { a: 1, b: 2, c: 3 }' 'hosts: { cluster: { slurm: { cores: 2 } } }'
    run lab run --detach
    eventually test -e "$(top)/started"
    run lab status
    expect_match out ' queued '
    run lab cancel
    eventually queue_is_empty
    expect_rows 'cancelled cancelled cancelled' 'SELECT state FROM tasks'
    run lab resume 1 --detach
    scancel --partition=short
    expect_status 4 lab resume
    expect_count err 'the job (was cancelled|left the queue)' 3
}

test_slurm_behind_ssh() {
    set_up_slurm
    set_up_remote
    put ../login "#!/bin/sh" "SLURM_CONF=$SLURM_CONF exec sh -c \"\$SSH_ORIGINAL_COMMAND\""
    chmod +x ../login
    sed -i "s|^|command=\"$(top)/login\" |" "$keys/user.pub"
    write_main 'return !getenv("SLURM_JOB_ID");'
    configure_lab "$(far_host 'slurm: { partition: short }')" 'workers: [1, 2]'
    run lab run --runs 2
    expect_rows '1,2 2,2' "SELECT workers, count(*) FROM results WHERE interval = 'total' GROUP BY 1"
    run "$HEDDLE" scale --host away --cores 2 --runs 1 --json
}
