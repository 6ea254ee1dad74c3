# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # commands have variables of their own, and common.bash sets some
# Tools in a real Slurm's queue.
# shellcheck source=tests/servers/common.bash
source "$HERE/common.bash"
# shellcheck source=tests/lab/slurm.bash
source "$HEDDLE_SOURCE/tests/lab/slurm.bash"

# jobs_are NAME:STATE...
jobs_are() {
    [[ $(squeue --noheader --format=%j:%T --sort=j | paste -sd ' ') == "$*" ]]
}

test_a_command_runs_as_a_job() {
    set_up_slurm
    set_site 'defaults: { slurm: { partition: short, account: course } }'
    enter_project
    write_program main.c racy 'printf("in %s\n", getenv("SLURM_JOB_ACCOUNT"));'
    configure 'sources: main.c' 'tools: { here: { command: test -z $SLURM_JOB_ID, slurm: false } }'
    SLURM_LABELIO=1 expect_status 1 "$HEDDLE" race
    expect_match err '^heddle: queued in Slurm$'
    expect_match out '^in course$'
    expect_match out "^main.c:6:18: error: race on 'total'"
    run_quietly "$HEDDLE" check --tool here
    put heddle.local.yaml 'slurm: { partition: none }'
    expect_status 2 "$HEDDLE" race
    expect_match err '[Ii]nvalid partition'
    expect_status 1 "$HEDDLE" race --local
}

test_the_engine_shows_the_queue_and_cancels_its_job() {
    set_up_slurm
    enter_project
    configure 'slurm: { cores: 2 }' \
        "tools: { $no_built_in, job: { command: cat note }, hog: { enabled: false, command: 'touch $(top)/in; sleep 60' } }"
    put note first
    "$HEDDLE" check --tool hog 2>/dev/null &
    local hog=$!
    at_exit "kill $hog 2>/dev/null"
    eventually test -e ../in
    start_watch
    await job '.state == "queued" and .queue == "in Slurm"'
    eventually jobs_are heddle-hog:RUNNING heddle-job:PENDING
    run "$HEDDLE" pause
    eventually jobs_are heddle-hog:RUNNING
    run "$HEDDLE" resume
    eventually jobs_are heddle-hog:RUNNING heddle-job:PENDING
    put note second
    kill -KILL "$hog"
    await job '.state == "clean" and .console == "second\n" and (.stale | not)'
    eventually queue_is_empty
    stop_watch
}

test_a_remote_host_sends_it_to_its_own_queue() {
    set_up_slurm
    set_up_remote
    put ../site/site.yaml 'defaults: { slurm: true }'
    put ../login '#!/bin/sh' \
        "SLURM_CONF=$SLURM_CONF HEDDLE_SITE=$(top)/site/site.yaml exec sh -c \"\$SSH_ORIGINAL_COMMAND\""
    chmod +x ../login
    sed -i "s|^|command=\"$(top)/login\" |" "$keys/user.pub"
    configure "$remote" 'tools: { job: { command: echo $SLURM_JOB_NAME } }'
    run "$HEDDLE" check --tool job
    expect_match err '^heddle: queued in Slurm$'
    expect_match out '^heddle-job$'
}
