# shellcheck shell=bash disable=SC2034,SC2154  # ./build sets the folders, and launch.sh $main.
# The portable zip for Windows, made on Linux. jlink and jpackage work only for their own platform, so
# it takes a Windows JDK's runtime whole, and jpackage's launchers out of that.

steps=(windows)

set_up() { need_system mvn:maven zip:zip; }

make_windows() {
  local jdk=${WINDOWS_JDK:-} folder=$work/windows/Diorama
  if [[ -z $jdk ]]; then
    CONDA_SUBDIR=win-64 need_conda windows-jdk openjdk
    jdk=$tools/windows-jdk/Library/lib/jvm
  fi
  [[ -f $jdk/bin/java.exe ]] || { say "$jdk is no JDK for Windows: it has no bin/java.exe" && return 1; }
  recreate "$work/windows" "$folder"/{app/mods,licences,runtime}
  need_app
  cp "$app"/lib/*.jar "$folder/app/mods"
  swap_natives "$folder/app/mods"
  copy_runtime "$jdk" "$folder/runtime"
  add_launchers "$jdk" "$folder"
  cp -R "$root/docs" "$folder/manual"
  cp "$installer/copyright" "$root/LICENSE" /usr/share/common-licenses/{Apache-2.0,GPL-2} "$folder/licences"
  rm -f "$target/diorama-$version-windows-x64.zip"
  (cd "$work/windows" && zip --quiet --recurse-paths "$target/diorama-$version-windows-x64.zip" Diorama)
}

# swap_natives FOLDER: puts Windows' jars of JavaFX and LWJGL in place of Linux's.
swap_natives() {
  local jar group classifier items=''
  for jar in "$1"/*-linux*.jar; do
    [[ ${jar##*/} =~ ^(.*)-([0-9.]+)-(natives-)?linux ]]
    [[ ${BASH_REMATCH[3]} ]] && group=org.lwjgl classifier=natives-windows || group=org.openjfx classifier=win
    items+="<dependency><groupId>$group</groupId><artifactId>${BASH_REMATCH[1]}</artifactId>"
    items+="<version>${BASH_REMATCH[2]}</version><classifier>$classifier</classifier></dependency>"
    rm "$jar"
  done
  cat >"$work/windows/natives.xml" <<END
<project>
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.diorama</groupId><artifactId>diorama</artifactId><version>$version</version>
    <relativePath>$(realpath --relative-to="$work/windows" "$root/pom.xml")</relativePath>
  </parent>
  <artifactId>windows-natives</artifactId>
  <dependencies>$items</dependencies>
</project>
END
  maven --quiet --file "$work/windows/natives.xml" dependency:copy-dependencies \
    -DexcludeTransitive -DincludeGroupIds=org.lwjgl,org.openjfx "-DoutputDirectory=$1"
}

# copy_runtime JDK FOLDER: without what only developers need.
copy_runtime() {
  cp -R "$1"/{bin,conf,legal,lib,release} "$2"
  rm -f "$2"/lib/{src.zip,ct.sym,jvm.lib} "$2"/bin/server/*.jsa
  find "$2/bin" -name '*.exe' ! -name java.exe -delete
  # Seeding the default source of random numbers calls a network function that Wine lacks.
  sed -i -E 's/^(security\.provider\.[0-9]+=)SunMSCAPI/\1SUN/; s/^(security\.provider\.1=)SUN/\1SunMSCAPI/' "$2/conf/security/java.security"
}

# add_launchers JDK FOLDER: a Windows program has a console always or never, so the commands get one of their own.
add_launchers() {
  local name
  "$JAVA_HOME/bin/jimage" extract --dir "$work/windows/launchers" --include 'regex:.*/jpackageapplauncherw?\.exe' "$1/lib/modules"
  find "$work/windows/launchers" -name jpackageapplauncherw.exe -exec cp {} "$2/diorama.exe" \;
  find "$work/windows/launchers" -name jpackageapplauncher.exe -exec cp {} "$2/diorama-cli.exe" \;
  for name in diorama diorama-cli; do
    [[ -f $2/$name.exe ]] || { say "$1 has no jpackage, whose launchers are needed" && return 1; }
    {
      printf '%s\n' '[Application]' "app.mainmodule=$main" '[JavaOptions]'
      windows_options $name | sed 's/^/java-options=/'
    } | sed 's/$/\r/' >"$2/app/$name.cfg"
  done
}

# windows_options LAUNCHER. The runtime may be Java 24, which lacks some of the options, and in which
# LWJGL cannot use the foreign memory API.
windows_options() {
  # shellcheck disable=SC2016  # The launcher expands these.
  printf '%s\n' -XX:+UnlockExperimentalVMOptions -XX:+IgnoreUnrecognizedVMOptions --module-path '$APPDIR\mods' \
    '-Ddiorama.launcher=$ROOTDIR\diorama-cli.exe' '-Ddiorama.manual=$ROOTDIR\manual'
  options_in common modules | sed 's/.*memoryBackend=ffm/--sun-misc-unsafe-memory-access=allow/'
  [[ $1 == diorama ]] || options_in command
}
