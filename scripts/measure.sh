# shellcheck shell=bash
# Runs what is too slow for ./check. The caller sets $root, $tools, and $work to an empty folder.

source "${root:?}/scripts/launch.sh"
source "$root/scripts/train.sh"

measure_options=()

# measure CLASS ARGUMENT...: runs a benchmark as the window runs, with its options and its
# ahead-of-time cache. It has a screen of its own and a copy of the build, so that the checkout
# can be worked in meanwhile.
measure() {
  local app=${work:?}/build java=("$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED)
  if [[ ! -d $app ]]; then
    maven --quiet -DskipTests -pl editor-app/desktop -am package dependency:copy-dependencies "-DoutputDirectory=$app/lib" >&2
    mkdir "$app"/{uncached,training}
    "$JAVA_HOME/bin/jar" --create --file "$app/lib/desktop.jar" -C "$root/editor-app/desktop/target/classes" .
    "$JAVA_HOME/bin/jar" --create --file "$app/lib/benchmarks.jar" -C "$root/editor-app/desktop/target/test-classes" .
    # Its manifest puts a folder on the class path, which a cache cannot have.
    mv "$app"/lib/drako-*.jar "$app/uncached"
    train_window "$app/training" -cp "$app/lib/*" dev.diorama.editor.cli.WindowTraining || { cat "$app/training/log" >&2 && return 1; }
  fi
  echo
  limit_native_heaps
  GDK_BACKEND=x11 xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' \
    "${java[@]}" "@$jvm"/{common,modules,linux,window}.options "-XX:AOTCache=$app/window.aot" -XX:AOTMode=on \
    -Dtestfx.robot=glass -Dslf4j.internal.verbosity=ERROR \
    "-Ddiorama.tools=${tools:?}" "${measure_options[@]}" -cp "$app/lib/*:$app/uncached/*" \
    "dev.diorama.editor.$1" "${@:2}"
}
