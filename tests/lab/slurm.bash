# shellcheck shell=bash
# A real Slurm of one node on loopback, for the user who runs the test.

start_daemon() {
    PATH=$PATH:/usr/sbin "$@" >>"$slurm/log" 2>&1 &
    at_exit "kill $! 2>/dev/null; wait $!"
}

is_listening() {
    grep -q ":$(printf %04X "$1") " /proc/net/tcp
}

node_is_idle() {
    [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]
}

queue_is_empty() {
    [[ -z $(squeue --noheader) ]]
}

set_up_slurm() {
    local node port
    slurm=$(top)/slurm node=$(uname -n)
    node=${node%%.*}
    mkdir -p "$slurm/state" "$slurm/spool"
    until port=$((20000 + SRANDOM % 12000)) && ! is_listening "$port" && ! is_listening $((port + 1)); do :; done
    export SLURM_CONF=$slurm/slurm.conf
    put "$SLURM_CONF" ClusterName=test "SlurmctldHost=$node(127.0.0.1)" "SlurmctldPort=$port" \
        "SlurmdPort=$((port + 1))" CommunicationParameters=NoCtldInAddrAny,NoInAddrAny \
        "SlurmUser=$(id -un)" "SlurmdUser=$(id -un)" "AuthInfo=socket=$slurm/munge.sock" \
        "StateSaveLocation=$slurm/state" "SlurmdSpoolDir=$slurm/spool" "SlurmctldPidFile=$slurm/control.pid" \
        "SlurmdPidFile=$slurm/node.pid" ProctrackType=proctrack/linuxproc SelectType=select/cons_tres \
        SelectTypeParameters=CR_CPU SchedulerParameters=batch_sched_delay=0,sched_interval=1 \
        SlurmdParameters=config_overrides MpiDefault=none MailProg=/bin/true \
        "NodeName=$node NodeAddr=127.0.0.1 CPUs=2" 'PartitionName=short Nodes=ALL Default=YES'
    (umask 77 && head -c 128 /dev/urandom >"$slurm/munge.key")
    start_daemon munged --foreground --force "--socket=$slurm/munge.sock" "--key-file=$slurm/munge.key" \
        "--pid-file=$slurm/munge.pid" "--seed-file=$slurm/munge.seed"
    eventually test -S "$slurm/munge.sock"
    start_daemon slurmctld -D
    eventually is_listening "$port"
    start_daemon slurmd -D
    eventually node_is_idle
    at_exit 'scancel --partition=short; eventually queue_is_empty'
}
