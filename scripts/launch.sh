# shellcheck shell=bash
# What must be settled before the JVM starts on Linux, for a checkout and a package alike. It works
# with an empty PATH. The caller sets $java to the JVM's command, and $app to the folder of the
# ahead-of-time caches.

jvm=${BASH_SOURCE[0]%/*}/jvm
main=dev.diorama.editor/dev.diorama.editor.cli.Main

# Java names files in the locale's character set, which is ASCII if the locale is POSIX or missing.
case $(command -p locale charmap 2>&1) in *ANSI_X3.4* | *locale:*) export LC_ALL=C.UTF-8 ;; esac

# read_job ARGUMENT...: sets $job to files, run, render, doctor or window.
read_job() {
  case ${1:-} in
    export | info | commands | diff | merge | setup-git) job=files ;;
    render | doctor | run) job=$1 ;;
    *) job=window ;;
  esac
  local argument
  for argument; do
    case $argument in -h | --help | -V | --version) job=files ;; esac
  done
}

# glibc keeps up to eight heaps for each core, and over hours each fills with gaps of its own.
limit_native_heaps() { export MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-2}; }

# is_brief ARGUMENT...: whether a command is likely to end before the optimising compiler has paid for
# its own work, as it is up to about 300,000 nodes. A project holds those in far fewer bytes than
# glTF does, and an OBJ export writes out every instance's triangles.
is_brief() {
  local argument previous='' inputs=() sizes bytes most=32000000
  for argument; do
    [[ $argument != *.[Oo][Bb][Jj] ]] || return
    if [[ -f $argument && $previous != -o && $previous != --output ]]; then
      inputs+=("$argument")
      [[ $argument != *.diorama ]] || most=2000000
    fi
    previous=$argument
  done
  sizes=$(command -p wc -c -- /dev/null "${inputs[@]}" 2>/dev/null) || return
  read -r bytes _ <<<"${sizes##*$'\n'}"
  ((bytes < most))
}

# launch ARGUMENT...: becomes the program.
launch() {
  local options=("@$jvm"/{common,modules,linux}.options) cache=${app:?}/start.aot users_options
  [[ $job != files && $job != run ]] || options+=("@$jvm/command.options")
  [[ $job != files ]] || ! is_brief "$@" || options+=("@$jvm/brief.options")
  [[ $job != window ]] || { options+=("@$jvm/window.options") && limit_native_heaps; }
  [[ $job != window || ! -f $app/window.aot ]] || cache=$app/window.aot
  read -ra users_options <<<"${DIORAMA_JAVA_OPTIONS:-}"
  exec "${java[@]:?}" "${options[@]}" "-XX:AOTCache=$cache" "-Ddiorama.decoder.option=-XX:AOTCache=$app/decoder.aot" \
    "${users_options[@]}" --module $main "$@"
}
