# shellcheck shell=bash disable=SC2154  # ./build sets the folders.
# Gathers conda-forge's Vulkan loader and software driver, with what they link to and with their licences.

prefix=$(readlink -m "$tools/vulkan")
vulkan=$work/app/vulkan

make_vulkan() {
  recreate "$vulkan" "$work/vulkan-licences"
  bundle_libraries libvulkan.so.1 libvulkan_lvp.so
  cp "$prefix/share/vulkan/icd.d/lvp_icd.$HOSTTYPE.json" "$vulkan/lavapipe.json"
  pin_manifest "$vulkan/lavapipe.json" ./libvulkan_lvp.so
}

# bundle_libraries LIBRARY...: copies those that are conda's, each under the name by which it is asked for, and
# so on for all that they ask for. Each looks beside itself first.
bundle_libraries() {
  local name
  for name; do
    [[ -e $prefix/lib/$name && ! -e $vulkan/$name ]] || continue
    strip --strip-unneeded -o "$vulkan/$name" "$prefix/lib/$name"
    erase_conda_prefix "$vulkan/$name"
    bundle_licence "$name"
    [[ $name != libLLVM* ]] || stub_out_libxml2 "$vulkan/$name"
    # shellcheck disable=SC2046  # Libraries' names have no spaces.
    bundle_libraries $(linked_by "$vulkan/$name")
  done
}

linked_by() { objdump --private-headers "$1" | awk '$1 == "NEEDED" { print $2 }'; }

# conda writes its folder into libraries, and the loader would load drivers from there on every
# user's machine. A path of the same length that cannot exist takes its place.
erase_conda_prefix() {
  OLD=$prefix perl -0777 -pi -e 's|\Q$ENV{OLD}\E|"/dev/null" . "/" x (length($&) - 9)|ge' "$1"
}

# GCC's packages have their licence among the files that they install.
bundle_licence() {
  local record licence
  record=$(grep -lF "\"lib/$1\"" "$prefix"/conda-meta/*.json)
  case $1 in
    libstdc++* | libgcc_s*) licence=$prefix/share/licenses/libstdc++ ;;
    *) licence=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")/info/licenses ;;
  esac
  cp -RT "$licence" "$work/vulkan-licences/$(basename "$record" .json)"
}

# LLVM links to libxml2, and through it to 38 MB of Unicode tables, only to merge the manifests of
# Windows programs. It gets a library that has those names and no code. That one has a name of its
# own, since GTK may need the real one in the same process.
stub_out_libxml2() {
  local real
  real=$(linked_by "$1" | grep ^libxml2) || return 0
  local stub=${real/xml2/stub}
  nm --dynamic --undefined-only "$1" | awk '$2 ~ /^xml/ { print ".globl " $2 "; " $2 ":" }' | as -o "$work/stub.o"
  ld -shared -s -z noexecstack -soname "$stub" -o "$vulkan/$stub" "$work/stub.o"
  perl -0777 -pi -e "s/\\0\\Q$real\\E\\0/\\0$stub\\0/" "$1"
}
