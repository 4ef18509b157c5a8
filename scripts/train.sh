# shellcheck shell=bash disable=SC2154  # launch.sh has the options.
# Makes the JDK's ahead-of-time caches in $app, for the JVM in $java. Each function is given an empty
# folder to work in.

# train CACHE FOLDER ARGUMENT...: a cache takes its name only when it is whole.
train() {
  "${java[@]}" "${jvm_options[@]}" "${module_options[@]}" "-XX:AOTCacheOutput=$2/$1" "${@:3}" \
    </dev/null &>"$2/log" && mv "$2/$1" "$app"
}

train_commands() {
  awk -f "$root/scripts/training-scene.awk" >"$1/scene.gltf" &&
    train start.aot "$1" --module "$main" export "$1/scene.gltf" -o "$1/scene.glb"
}

# It needs a Vulkan device and GTK's font libraries, but no display.
train_window() {
  train window.aot "$1" -Dglass.platform=headless -Dprism.order=sw \
    --module dev.diorama.editor/dev.diorama.editor.cli.Rehearsal "$1"
}
