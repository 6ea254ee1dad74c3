# shellcheck shell=bash
# shellcheck disable=SC2016 # the stand-ins have variables of their own
# Which jobs squeue and scancel are asked about. Several clusters would need a database, so scripts
# stand in for Slurm's commands.
# shellcheck source=tests/lab/common.bash
source "$HEDDLE_SOURCE/tests/lab/common.bash"

# expect_asked CLUSTER-OPTIONS SLURM-SETTINGS
expect_asked() {
    : >../asked
    configure_lab "hosts: { cluster: { slurm: $2 } }"
    run lab run --detach
    run lab cancel
    expect_equal "$1" "$(sed -n 's/^scancel --name=[^ ]* *//p' ../asked | paste -sd ' ')"
}

test_jobs_are_followed_where_sbatch_put_them() {
    local command
    enter_project
    write_main ''
    for command in sbatch squeue scancel; do
        put "../bin/$command" '#!/bin/sh' "echo $command \"\$@\" \$SQUEUE_STATES \$SCANCEL_STATE >>'$(top)/asked'"
    done
    chmod +x ../bin/*
    export PATH=$PWD/../bin:$PATH SQUEUE_STATES=RUNNING SCANCEL_STATE=RUNNING
    expect_asked '' '{ options: --cluster-constraint=x }'
    expect_count ../asked ^scancel 1
    expect_asked '--clusters=a --clusters=b' '{ options: "-M a,b" }'
    SBATCH_CLUSTERS=c expect_asked --clusters=c true
    SBATCH_CLUSTERS=c expect_asked --clusters=d '{ options: --clusters=d }'
    expect_status 4 lab run
    expect_match ../asked '^squeue .*%r --clusters=d$'
}
