#!/usr/bin/env bash
# Prints the window table's rows that are timed from outside: starting, idling, and editing all of the
# project that its argument names. ./bench runs it under a screen of its own.
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/..

start() {
  "$root/diorama" "$@" &
  await_title ' - Diorama'
}

await_title() { until xdotool search --name "$1" &>/dev/null; do sleep 0.02; done; }

# from_rest ACTION TITLE KEY...: from the keys to the title that says that their picture is shown.
from_rest() {
  sleep 8
  local began
  began=$(date +%s%3N)
  xdotool key "${@:3}"
  await_title "$2"
  echo "| $1, after eight idle seconds | | $(($(date +%s%3N) - began)) |"
}

ticks() { awk '{ print $14 + $15 }' "/proc/$!/stat"; }

# The first run fills the caches, and its training run must end before the second is timed.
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

start "$1"
xdotool search --name ' - Diorama' windowfocus --sync mousemove --window %1 640 300
from_rest 'select all and delete' '\*.* - Diorama' ctrl+a Delete
from_rest 'undo that' '^[^*]* - Diorama' ctrl+z
from_rest 'select all and duplicate' '\*.* - Diorama' ctrl+a ctrl+d
kill -KILL $! && { wait || true; } 2>/dev/null
