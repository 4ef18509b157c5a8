# shellcheck shell=bash
# How Diorama is started, from a checkout and from a package alike. It works with an empty PATH.
# The caller sets $java to the JVM's command, and $app to the folder of the ahead-of-time caches.

# A cache is only accepted under the options that it was made with, so none may follow from the
# machine: unless told, the JVM gives up compressed pointers where memory is plentiful. Cached
# adapters are machine code, which crashes on an older processor than the one that made them.
jvm_options=(-Xlog:disable -XX:-UsePerfData -XX:MaxRAMPercentage=80 -XX:+UseCompressedOops
  -XX:+UseCompactObjectHeaders -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching
  -Dorg.lwjgl.system.memoryBackend=ffm -Djoml.nounsafe=true)
# JavaFX leaks its rasteriser's native memory each time that the collector takes the rasteriser.
jvm_options+=(-Dprism.marlin.useRef=hard)
module_options=(--enable-native-access={javafx.graphics,org.lwjgl{,.ktx,.meshoptimizer,.stb,.tinyexr,.vma,.vulkan,.zstd}})
# A command that never pauses for a user is quickest with the simplest collector, and leanest with a
# small young generation. The editor keeps the JVM's default, for its short pauses.
one_shot_options=(-XX:+UseSerialGC -Xmn32m)
# An edit of a million nodes fills hundreds of fresh megabytes, and each small page costs a fault.
window_options=(-XX:+UseTransparentHugePages)
main=dev.diorama.editor/dev.diorama.editor.cli.Main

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

# Java names files in the locale's character set, which is ASCII if the locale is POSIX or missing.
use_unicode_names() {
  case $(command -p locale charmap 2>&1) in
    *ANSI_X3.4* | *locale:*) export LC_ALL=C.UTF-8 ;;
  esac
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
  local options=("${jvm_options[@]}" "${module_options[@]}") cache=${app:?}/start.aot users_options
  [[ $job != files && $job != run ]] || options+=("${one_shot_options[@]}")
  [[ $job != files ]] || ! is_brief "$@" || options+=(-XX:TieredStopAtLevel=1)
  [[ $job != window || ! -f $app/window.aot ]] || cache=$app/window.aot
  [[ $job != window ]] || { options+=("${window_options[@]}") && limit_native_heaps; }
  # Git is told to start this same launcher.
  [[ $0 == /* ]] && options+=("-Ddiorama.launcher=$0") || options+=("-Ddiorama.launcher=$PWD/$0")
  options+=("-Ddiorama.decoder.option=-XX:AOTCache=$app/decoder.aot")
  read -ra users_options <<<"${DIORAMA_JAVA_OPTIONS:-}"
  exec "${java[@]:?}" "${options[@]}" "-XX:AOTCache=$cache" "${users_options[@]}" --module $main "$@"
}

# lacks_vulkan NOTE: whether the job draws, and the system's Vulkan has no usable device. Only a
# process of its own can ask, since a driver's libraries stay loaded and clash with the next one's.
# The answer is kept in NOTE, where that can be written.
lacks_vulkan() {
  [[ $job != files ]] || return
  local note=$1 verdict='' asked='' changed
  local asking="$HOSTNAME|${VK_DRIVER_FILES:-}|${VK_ICD_FILENAMES:-}|${VK_ADD_DRIVER_FILES:-}"
  asking+="|${DIORAMA_VULKAN_LOADER:-}|${LD_LIBRARY_PATH:-}"
  [[ $job == doctor || ! -r $note ]] || read -r verdict asked <"$note"
  for changed in /etc/ld.so.cache /dev/dri {/etc,/usr/share,/usr/local/share}/vulkan/icd.d; do
    [[ ! $changed -nt $note ]] || asked=
  done
  if [[ $asked != "$asking" ]]; then
    verdict=serves
    (job=files DIORAMA_JAVA_OPTIONS='' launch doctor) </dev/null &>/dev/null || verdict=lacking
    { echo "$verdict $asking" >"$note"; } 2>/dev/null
  fi
  [[ $verdict != serves ]]
}

# offer_vulkan LOADER MANIFEST VARIABLE: names that loader and driver, unless the user has named
# others. In VK_ADD_DRIVER_FILES it joins the system's, so a GPU that lacked only a loader still wins.
offer_vulkan() {
  export DIORAMA_VULKAN_LOADER=${DIORAMA_VULKAN_LOADER:-$1}
  [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] || export "$3=$2${!3:+:${!3}}"
  find_room_for_driver
}

# The software driver keeps its memory in a nameless file, in XDG_RUNTIME_DIR or else under /tmp,
# and crashes if there is no room. Desktops give that folder a tenth of the memory, and after su it
# is another user's.
find_room_for_driver() {
  unset XDG_RUNTIME_DIR
  local folder
  for folder in "${TMPDIR:-}" /dev/shm "$PWD"; do
    [[ -w ${XDG_RUNTIME_DIR:-/tmp} || ! -w $folder ]] || export XDG_RUNTIME_DIR=$folder
  done
}
