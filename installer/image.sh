# shellcheck shell=bash disable=SC2034,SC2154  # ./build sets the folders, and launch.sh $jvm.
# The steps that all platforms share. They leave in $work a runtime that holds the program, and beside
# it the folder "app", which jpackage copies whole.

# recreate FOLDER...
recreate() { rm -rf "$@" && mkdir -p "$@"; }

# conda-forge's JDK, which will do for a checkout, cannot link a runtime.
need_linking_jdk() {
  find_jdk can_link && return
  install_packages openjdk-25-jdk-headless && find_jdk can_link && return
  say 'packages need a JDK 25 whose jlink can link a runtime, such as Temurin. Install one, and name it in JAVA_HOME'
  return 1
}

can_link() { [[ -d $1/jmods || $("$1/bin/jlink" --help) == *'run-time image enabled'* ]]; }

# link_runtime JARS
link_runtime() {
  recreate "$work"/{modules,app/natives,notices}
  "$JAVA_HOME/bin/java" "$installer/Modules.java" "$1" "$work"/{modules,app/natives,notices}
  rm -rf "$work/runtime"
  # Not compressed, since the archives do that better, and with the line numbers that a log needs.
  # Of AWT only ImageIO is used, and of ControlsFX neither the font nor the dialogs' icons.
  "$JAVA_HOME/bin/jlink" --module-path "$work/modules" --add-modules "${main%/*}" --output "$work/runtime" \
    --no-header-files --no-man-pages \
    --exclude-files='regex:/java.desktop/.*(awt_xawt|fontmanager|freetype|jawt|jsound|splashscreen)\.so' \
    --exclude-resources='regex:/org.controlsfx.controls/.*(\.ttf|/dialog/.*\.png)'
  check_licences
}

check_licences() {
  local module
  for module in "$work"/modules/*.jar; do
    module=$(basename "$module" .jar)
    module=${module%.natives}
    [[ $module == dev.diorama.* ]] || grep -qE "^Modules:.* $module( |$)" "$installer/copyright" ||
      { say "installer/copyright does not give the licence of $module" && return 1; }
  done
}

# train_runtime commands|window
train_runtime() {
  local app=$work/app java=("$work/runtime/bin/java" "-Djava.library.path=$work/app/natives")
  recreate "$work/training"
  "train_$1" "$work/training" || { cat "$work/training/log" >&2 && return 1; }
}

# options_in NAME...: those of the files in $jvm, one to a line.
options_in() { (cd "$jvm" && grep -hv '^#' "${@/%/.options}"); }

# run_jpackage ARGUMENT...
run_jpackage() {
  local option options=() shared
  mapfile -t shared < <(options_in common modules)
  # shellcheck disable=SC2016  # jpackage's launcher expands these.
  for option in "${shared[@]}" \
    '-Djava.library.path=$APPDIR/natives' '-XX:AOTCache=$APPDIR/start.aot' \
    '-Ddiorama.decoder.option=-XX:AOTCache=$APPDIR/decoder.aot'; do
    options+=(--java-options "$option")
  done
  "$JAVA_HOME/bin/jpackage" --runtime-image "$work/runtime" --input "$work/app" --module "$main" \
    --vendor 'The Diorama authors' "${options[@]}" "$@"
}
