#!/usr/bin/env bash
# Prints the window table's rows for starting and for idling. ./bench runs it under a screen of its own.
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/..

start() {
  "$root/diorama" &
  until xdotool search --name ' - Diorama' &>/dev/null; do sleep 0.05; done
}

ticks() { awk '{ print $14 + $15 }' "/proc/$!/stat"; }

# The first run fills the caches, and its rehearsal must end before the second is timed.
start
for _ in $(seq 120); do [[ -f $root/target/launcher/current/window.aot ]] || sleep 1; done
kill $! && { wait || true; }

began=$(date +%s%3N)
start
echo "| start to the sample's first picture, second run | | $(($(date +%s%3N) - began)) |"
sleep 10
before=$(ticks)
sleep 10
echo "| ten idle seconds, all threads | $((($(ticks) - before) * 1000 / $(getconf CLK_TCK))) | |"
kill $! && { wait || true; }
