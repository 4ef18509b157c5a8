#!/usr/bin/env bash
# Works at random in the real window, and fails if memory grows, GPU-assisted validation reports a
# fault or an error is logged. See docs/contributing/building.md.
#
#   scripts/soak.sh [SEED [MINUTES]]      1 and 30 if they are not given
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/..
source "$root/scripts/tools.sh"
source "$root/scripts/vulkan.sh"
source "$root/scripts/measure.sh"
export LC_ALL=C.UTF-8

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache

need_jdk
need_gtk
need_system mvn:maven xvfb-run:xvfb xauth:xauth
use_software_vulkan
use_validation_layer

# A heap that is all there from the start leaves any growth of the process to native memory.
# JavaFX pools pictures by soft references, which are no leak.
measure_options=(-Ddiorama.validation=gpu -Xms512m -Xmx512m -XX:+AlwaysPreTouch -XX:SoftRefLRUPolicyMSPerMB=0)
# The driver takes many seconds to compile each shader that validation has instrumented.
measure_options+=(-Ddiorama.test.patience=900)
measure ui.Soak "${1:-1}" "${2:-30}" "$work"
