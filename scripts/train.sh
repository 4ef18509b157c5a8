# shellcheck shell=bash disable=SC2154  # launch.sh sets $jvm.
# Makes the JDK's ahead-of-time caches in $app, for the JVM in $java. Each function is given an empty
# folder to work in.

# train CACHE FOLDER ARGUMENT...: a cache takes its name only when it is whole.
train() {
  "${java[@]}" "@$jvm"/{common,modules}.options "-XX:AOTCacheOutput=$2/$1" "${@:3}" \
    </dev/null &>"$2/log" && mv "$2/$1" "$app"
}

train_commands() {
  local status=0
  train_decoder "$1" &
  awk -f "$root/scripts/training-scene.awk" >"$1/scene.gltf" &&
    train start.aot "$1" --module dev.diorama.editor/dev.diorama.editor.cli.CommandTraining "$1" || status=$?
  wait $! || { status=$? && cat "$1/decoder.log" >>"$1/log"; }
  return $status
}

# The child process that decodes has options of its own, and so a cache of its own.
train_decoder() {
  "${java[@]}" "@$jvm"/{common,modules}.options -XX:TieredStopAtLevel=1 \
    "-Ddiorama.decoder.option=-XX:AOTCacheOutput=$1/decoder.aot" \
    --module dev.diorama.assets/dev.diorama.assets.assimp.DecoderTraining "$1" </dev/null &>"$1/decoder.log" &&
    mv "$1/decoder.aot" "$app"
}

# train_window FOLDER [ARGUMENT...]: it needs a Vulkan device and GTK's font libraries, but no display.
# The arguments name the main class, if it is not on the module path.
train_window() {
  (($# > 1)) || set -- "$1" --module dev.diorama.editor/dev.diorama.editor.cli.WindowTraining
  awk -f "$root/scripts/training-scene.awk" >"$1/scene.gltf" &&
    train window.aot "$1" -Dglass.platform=headless -Dprism.order=sw "${@:2}" "$1"
}
