# shellcheck shell=bash disable=SC2034  # The caller uses the arrays.
# Builds the program and says how to start it. Each build gets a folder that never changes, so that
# a rebuild does not pull the jars from under an open editor.

builds=${root:?}/target/launcher
# A command that never pauses for a user is quickest with the simplest collector, and leanest with a
# small young generation. The editor keeps the JVM's default, for its short pauses.
one_shot_options=(-XX:+UseSerialGC -Xmn32m)

# need_app: builds if the sources changed, and sets $app, $java and $main.
need_app() {
  is_built || alone "$builds" build_app || return
  app=$builds/$(readlink "$builds/current")
  # The JVM inherits this lock, which tells later builds that the folder is in use.
  exec 8<"$app"
  flock --shared 8
  command_for "$app"
}

# command_for FOLDER: the JVM with its options, and the main class. The ahead-of-time cache is only
# accepted under the options that it was made with, and its complaints would go to standard output.
command_for() {
  java=("$1/jdk/bin/java" -Xlog:disable -XX:-UsePerfData -XX:MaxRAMPercentage=80 -XX:+UseCompactObjectHeaders
    --enable-native-access={javafx.graphics,org.lwjgl{,.ktx,.meshoptimizer,.stb,.vma,.vulkan,.zstd}}
    -Dorg.lwjgl.system.memoryBackend=ffm -Djoml.nounsafe=true --module-path "$1/lib")
  main=(--module dev.diorama.editor/dev.diorama.editor.cli.Main)
}

# By time of status change: a file moved back into place counts, and a deleted one marks its folder.
is_built() {
  local began=$builds/current/began
  [[ -f $began && $(<"$began") == "$root" && -x $builds/current/jdk/bin/java ]] &&
    [[ -z $(find "$root"/{pom.xml,scripts,*/pom.xml,*/src/main} "$builds/current/jdk/release" \
      -cnewer "$began" -print -quit) ]]
}

build_app() {
  is_built && return
  need_jdk && need_system mvn:maven || return
  local app
  app=$(mktemp -d "$builds/build-XXXXXX") && chmod go+rx "$app" || return
  echo "$root" >"$app/began"
  ln -s "$JAVA_HOME" "$app/jdk"
  say 'building'
  if ! maven --quiet -Plauncher "-Dlauncher.lib=$app/lib" package; then
    rm -rf "$app"
    say 'the build failed'
    return 1
  fi
  "$JAVA_HOME/bin/java" "$root/scripts/Restamp.java" "$app"/lib/{picocli,joml}-*.jar || return
  train "$app"
  ln -sfn "${app##*/}" "$builds/next" && mv -T "$builds/next" "$builds/current" || return
  local old
  for old in "$builds"/build-*; do
    [[ $old == "$app" ]] || flock --nonblock "$old" rm -rf "$old" || true
  done
}

# train FOLDER: makes the ahead-of-time cache from an export. Without one, starting is only slower.
train() {
  command_for "$1"
  awk -f "$root/scripts/training-scene.awk" >"$1/training.gltf"
  "${java[@]}" "-XX:AOTCacheOutput=$1/start.aot" "${main[@]}" \
    export "$1/training.gltf" -o "$1/training.glb" &>"$1/training.log" ||
    say "the start-up cache may be incomplete: see $1/training.log"
  rm -f "$1"/training.gl*
}

# rehearse: makes the window's cache from a start with no display, for the next time. It needs a
# device, so it cannot be part of the build. It is tried once, and takes only idle processor time.
rehearse() {
  mkdir "$app/rehearsal" 2>/dev/null || return 0
  (
    nice -n 19 timeout 300 "${java[@]}" "-XX:AOTCacheOutput=$app/rehearsal/window.aot" \
      -Dglass.platform=headless -Dprism.order=sw \
      --module dev.diorama.editor/dev.diorama.editor.ui.Rehearsal "$app/rehearsal" &&
      mv "$app/rehearsal/window.aot" "$app"
  ) </dev/null &>"$app/rehearsal/log" &
}
