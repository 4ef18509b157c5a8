# shellcheck shell=bash
# What ./check and ./check-windows share. The caller sets $root to the checkout.

source "${root:?}/scripts/tools.sh"
export LC_ALL=C.UTF-8
trap 'say "the package failed at line $LINENO: $BASH_COMMAND"' ERR

# use_own_screen: starts the script again under Xvfb. Keys do not repeat there (-r).
use_own_screen() {
  need_system xvfb-run:xvfb xauth:xauth xdotool:xdotool
  [[ -n ${ON_OWN_SCREEN:-} ]] ||
    ON_OWN_SCREEN=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x800x24 -r' "$BASH" "$0"
}

# write_scene COUNT FILE.gltf: a scene of so many instances.
write_scene() { awk -v "count=$1" -f "$root/scripts/training-scene.awk" >"$2"; }

# output_of COMMAND...: both of its streams, without the progress that an export prints on a busy machine.
output_of() { "$@" 2>&1 | sed '/^preparing: [0-9]*%/d'; }

# silently COMMAND...: fails if it prints anything.
silently() { output_of "$@" | diff /dev/null -; }

# warns WORDS COMMAND...: fails unless all that it prints is one warning with those words.
warns() {
  local output
  output=$(output_of "${@:2}") && [[ $output == warning:*"$1"* && $output != *$'\n'* ]] && return
  say "expected one warning with \"$1\", and got: $output"
  return 1
}
