# shellcheck shell=bash
# A real sshd on loopback, for the user who runs the test.
# shellcheck source=tests/watch/common.bash
source "$HEDDLE_SOURCE/tests/watch/common.bash"

# Fails if the port is taken.
start_server() {
    : >"$keys/log"
    /usr/sbin/sshd -D -E "$keys/log" -f /dev/null -h "$keys/host" -o "ListenAddress=127.0.0.1:$port" \
        -o "AuthorizedKeysFile=$keys/user.pub" -o StrictModes=no -o UsePAM=no -o PidFile=none \
        -o PasswordAuthentication=no -o KbdInteractiveAuthentication=no \
        -o "SetEnv=HOME=$keys XDG_CACHE_HOME=$XDG_CACHE_HOME HEDDLE_TEST_MARK=$(top) ASAN_OPTIONS=$ASAN_OPTIONS" &
    server=$!
    at_exit "kill $server 2>/dev/null"
    eventually grep -Eq 'listening on|Cannot bind' "$keys/log"
    grep -q 'listening on' "$keys/log"
}

# As if the machine had left the network: its connections go, and what they ran does not.
lose_server() {
    local connections sessions
    connections=$(pgrep -P "$server")
    sessions=$(pgrep -P "${connections//$'\n'/,}" '^sshd' || true)
    # shellcheck disable=SC2086 # lists of numbers
    kill -KILL "$server" $connections $sessions
    wait "$server" || true
}

# set_up_remote [PASSPHRASE]: the host is `far`, and $remote is the line for heddle.yaml.
# shellcheck disable=SC2120,SC2034 # the passphrase is optional, and the tests use $remote
set_up_remote() {
    keys=$(top)/keys there="$(top)/far side/sim"
    mkdir "$keys"
    ((EUID)) || mkdir -p /run/sshd
    ssh-keygen -qt ed25519 -N '' -f "$keys/host"
    ssh-keygen -qt ed25519 -N "${1-}" -f "$keys/user"
    until port=$((20000 + SRANDOM % 12000)) && start_server; do :; done
    echo "far $(<"$keys/host.pub")" >"$keys/known"
    put "$keys/config" 'Host far' 'HostName 127.0.0.1' "Port $port" "IdentityFile $keys/user" 'IdentitiesOnly yes' \
        'IdentityAgent none' 'HostKeyAlias far' "UserKnownHostsFile $keys/known" 'StrictHostKeyChecking yes'
    remote="remote: { host: far, dir: '$there', ssh: ssh -F $keys/config, heddle: $HEDDLE }"
    enter_project
}

logins() {
    grep -c 'Accepted publickey' "$keys/log"
}
