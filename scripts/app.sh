# shellcheck shell=bash
# Builds the program. Each build gets a folder that never changes, so that a rebuild does not pull
# the jars from under an open editor.

source "${root:?}/scripts/launch.sh"
source "$root/scripts/train.sh"

builds=$root/target/launcher

# need_app: builds if the sources changed, and sets $app and $java.
need_app() {
  is_built || with_lock "$builds" build_app || return
  app=$builds/$(readlink "$builds/current")
  # The JVM inherits this lock, which tells later builds that the folder is in use.
  exec 8<"$app"
  flock --shared 8
  use_app
}

use_app() { java=("$app/jdk/bin/java" --module-path "$app/lib"); }

# By time of status change: a file moved back into place counts, and a deleted one marks its folder.
is_built() {
  local began=$builds/current/began
  [[ -f $began && $(<"$began") == "$root" && -x $builds/current/jdk/bin/java ]] &&
    [[ -z $(find "$root"/{pom.xml,scripts,{,editor-app/}*/pom.xml,{assets,shaders,render-backend,editor-app/*}/src/main} "$builds/current/jdk/release" \
      -cnewer "$began" -print -quit) ]]
}

build_app() {
  is_built && return
  need_jdk && need_system mvn:maven || return
  local app
  app=$(mktemp -d "$builds/build-XXXXXX") && chmod go+rx "$app" || return
  echo "$root" >"$app/began"
  ln -s "$JAVA_HOME" "$app/jdk"
  if ! build_jars "$app/lib"; then
    rm -rf "$app"
    say 'the build failed'
    return 1
  fi
  use_app
  # Without the cache, starting is only slower.
  mkdir "$app/training" || return
  if train_commands "$app/training"; then
    rm -r "$app/training"
  else
    say "there is no start-up cache: see $app/training/log"
  fi
  ln -sfn "${app##*/}" "$builds/next" && mv -T "$builds/next" "$builds/current" || return
  local old
  for old in "$builds"/build-*; do
    [[ $old == "$app" ]] || flock --nonblock "$old" rm -rf "$old" || true
  done
}

# build_jars FOLDER: puts the program's modules there, with all that they require.
build_jars() {
  say 'building'
  maven --quiet -Plauncher "-Dlauncher.lib=$1" package &&
    "$JAVA_HOME/bin/java" "$root/scripts/Restamp.java" "$1"/{picocli,joml}-*.jar
}

# train_window_later: makes the window's cache for the next time. It needs a device, so it cannot be part of
# the build. It is tried once, and takes only idle processor time.
train_window_later() {
  mkdir "$app/window-training" 2>/dev/null || return 0
  local java=(nice -n 19 timeout 300 "${java[@]}")
  train_window "$app/window-training" </dev/null &>/dev/null &
}
