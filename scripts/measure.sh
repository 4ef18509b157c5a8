# shellcheck shell=bash
# Runs what is too slow for ./check. The caller sets $root, $tools, and $work to an empty folder.

source "${root:?}/scripts/launch.sh"

measure_options=()

# measure CLASS ARGUMENT...: runs a benchmark under a screen of its own, and from a
# copy of the build, so that the checkout can be worked in meanwhile.
measure() {
  if [[ ! -d ${work:?}/build ]]; then
    maven --quiet -DskipTests -pl editor-app/desktop -am package \
      dependency:copy-dependencies "-DoutputDirectory=$work/build/lib" >&2
    cp -r "${root:?}"/editor-app/desktop/target/{,test-}classes "$work/build"
  fi
  echo
  limit_native_heaps
  GDK_BACKEND=x11 xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' \
    "$JAVA_HOME/bin/java" "@$jvm"/{common,window}.options --enable-native-access=ALL-UNNAMED \
    -Dtestfx.robot=glass -Dslf4j.internal.verbosity=ERROR \
    "-Ddiorama.tools=${tools:?}" "${measure_options[@]}" -cp "$work/build/classes:$work/build/test-classes:$work/build/lib/*" \
    "dev.diorama.editor.$1" "${@:2}"
}
