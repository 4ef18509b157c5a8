# shellcheck shell=bash disable=SC2154  # ./build sets the folders.
# Takes libraries from conda-forge's packages, with those that they link to and with their licences.

# carry PREFIX FOLDER LICENCES LIBRARY...: copies those of the prefix into the folder, each under the
# name by which it is asked for, and so on for all that they ask for. Each looks beside itself first.
carry() {
  local name
  for name in "${@:4}"; do
    [[ -e $1/lib/$name && ! -e $2/$name ]] || continue
    strip --strip-unneeded -o "$2/$name" "$1/lib/$name"
    forget_prefix "$1" "$2/$name"
    carry_licence "$1" "$3" "$name"
    [[ $name != libLLVM* ]] || part_from_libxml2 "$2/$name"
    # shellcheck disable=SC2046  # Libraries' names have no spaces.
    carry "$1" "$2" "$3" $(linked_by "$2/$name")
  done
}

linked_by() { objdump --private-headers "$@" | awk '$1 == "NEEDED" { print $2 }'; }

# conda writes its folder into libraries, and the loader would load drivers from there on every
# user's machine. A path of the same length that cannot exist takes its place.
forget_prefix() {
  OLD=$1 perl -0777 -pi -e 's|\Q$ENV{OLD}\E|"/dev/null" . "/" x (length($&) - 9)|ge' "$2"
}

# carry_licence PREFIX LICENCES LIBRARY. GCC's packages have theirs among the files that they install.
carry_licence() {
  local record package
  record=$(grep -lF "\"lib/$3\"" "$1"/conda-meta/*.json)
  package=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")
  case $3 in
    libstdc++* | libgcc_s*) package=$1/share/licenses/libstdc++ ;;
    *) package+=/info/licenses ;;
  esac
  cp -RT "$package" "$2/$(basename "$record" .json)"
}

# LLVM links to libxml2, and through it to 38 MB of Unicode tables, only to merge the manifests of
# Windows programs. It gets a library that has those names and no code. That one has a name of its
# own, since GTK may need the real one in the same process.
part_from_libxml2() {
  local real
  real=$(linked_by "$1" | grep ^libxml2) || return 0
  local stub=${real/xml2/stub}
  nm --dynamic --undefined-only "$1" | awk '$2 ~ /^xml/ { print ".globl " $2 "; " $2 ":" }' | as -o "$work/stub.o"
  ld -shared -s -z noexecstack -soname "$stub" -o "${1%/*}/$stub" "$work/stub.o"
  perl -0777 -pi -e "s/\\0\\Q$real\\E\\0/\\0$stub\\0/" "$1"
}

# carry_vulkan FOLDER: the loader and Mesa's software driver.
carry_vulkan() {
  afresh "$1" "$work/vulkan-licences"
  carry "$tools/vulkan" "$1" "$work/vulkan-licences" libvulkan.so.1 libvulkan_lvp.so
  cp "$tools/vulkan/share/vulkan/icd.d/lvp_icd.$HOSTTYPE.json" "$1/lavapipe.json"
  pin_manifest "$1/lavapipe.json" ./libvulkan_lvp.so
}

# conda-forge's JDK links to libraries that lie outside it, where jlink does not look.
carry_jdk_libraries() {
  rm -rf "$work/jdk-licences"
  local prefix=${JAVA_HOME%/lib/jvm}
  [[ -d $prefix/conda-meta ]] || return 0
  mkdir "$work/jdk-licences"
  # shellcheck disable=SC2046
  carry "$prefix" "$work/runtime/lib" "$work/jdk-licences" $(linked_by "$work"/runtime/lib/{,server/}*.so)
}
