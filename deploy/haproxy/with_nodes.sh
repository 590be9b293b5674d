#!/bin/sh
# Prints haproxy.cfg with these nodes in place of its own: with_nodes.sh NAME=HOST:PORT...
# Add nodes at the end: their order numbers them, and a key finds its node by the number.
set -eu

fail() {
    echo "with_nodes.sh: $1" >&2
    exit 2
}

[ $# -gt 0 ] || fail "give each node as NAME=HOST:PORT"
servers=
keepers=
number=0
for node; do
    printf '%s' "$node" | tr '\n' ' ' |
        grep -Eqx '[A-Za-z0-9_-]{1,64}=([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:]+\]):[0-9]+' ||
        fail "\"$node\" is not NAME=HOST:PORT"
    number=$((number + 1))
    keepers="$keepers    use-server ${node%%=*} if { sc0_get_gpt0 $number }
"
    # Under TLS a certificate must name the node's host. HAProxy cannot match an IP address, so for
    # one of those it must name the node. A host's name may not resolve yet, and its address may change.
    address=${node#*=}
    case $address in
    \[*) options="verifyhost ${node%%=*}" ;;
    localhost:*) options="verifyhost localhost" ;;
    *[A-Za-z]*) options="verifyhost ${address%:*} resolvers default init-addr last,libc,none" ;;
    *) options="verifyhost ${node%%=*}" ;;
    esac
    servers="$servers    server ${node%%=*} $address id $number $options
"
done

SERVERS=$servers KEEPERS=$keepers awk '
    /^    use-server .*gpt0/ { if (!listed) printf "%s", ENVIRON["KEEPERS"]; listed = 1; next }
    /^    server / { if (!listed) printf "%s", ENVIRON["SERVERS"]; listed = 1; next }
    { listed = 0; print }' "$(dirname "$0")/haproxy.cfg"
