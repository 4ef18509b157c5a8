# shellcheck shell=bash
# Chooses the Vulkan loader, driver and layers, and names them in the environment.

# pin_manifest MANIFEST LIBRARY: makes a manifest name its library by absolute path. Given a bare
# name, the loader goes on without the layer, and conda's own path is wrong once the folder moves.
pin_manifest() {
  local text
  text=$(<"$1")
  [[ $text != *"\"$2\""* && $text =~ \"library_path\":\ \"[^\"]*\" ]] || return 0
  printf '%s\n' "${text/"${BASH_REMATCH[0]}"/"\"library_path\": \"$2\""}" >"$1.$$" && mv "$1.$$" "$1"
}

# use_software_vulkan VARIABLE: conda-forge's loader, with Mesa's software driver in that variable.
use_software_vulkan() {
  local prefix=${tools:?}/vulkan
  need_conda vulkan libvulkan-loader=1.4 mesa-lavapipe=26.2 || return
  local manifest=$prefix/share/vulkan/icd.d/lvp_icd.$HOSTTYPE.json
  pin_manifest "$manifest" "$prefix/lib/libvulkan_lvp.so"
  export DIORAMA_VULKAN_LOADER=${DIORAMA_VULKAN_LOADER:-$prefix/lib/libvulkan.so.1}
  [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] || export "$1=$manifest${!1:+:${!1}}"
}

use_validation_layer() {
  local prefix=$tools/validation
  need_conda validation vulkan-validation-layers=1.4.341 || return
  export VK_LAYER_PATH=$prefix/share/vulkan/explicit_layer.d
  pin_manifest "$VK_LAYER_PATH/VkLayer_khronos_validation.json" \
    "$prefix/lib/libVkLayer_khronos_validation.so"
}

# choose_vulkan NOTE DOCTOR...: leaves the system's Vulkan alone if that command finds a usable device
# in it, and otherwise adds the software driver. Asking takes a JVM, so the answer is kept in NOTE.
choose_vulkan() {
  local note=$1 verdict='' asked='' changed
  local asking="${VK_DRIVER_FILES:-}|${VK_ICD_FILENAMES:-}|${VK_ADD_DRIVER_FILES:-}"
  asking+="|${DIORAMA_VULKAN_LOADER:-}|${LD_LIBRARY_PATH:-}"
  [[ ! -f $note ]] || read -r verdict asked <"$note"
  for changed in /etc/ld.so.cache {/etc,/usr/share,/usr/local/share}/vulkan/icd.d; do
    [[ ! $changed -nt $note ]] || asked=
  done
  if [[ $asked != "$asking" ]]; then
    if "${@:2}" </dev/null &>/dev/null; then verdict=serves; else verdict=lacking; fi
    echo "$verdict $asking" >"$note.$$" && mv "$note.$$" "$note"
  fi
  # Added, not put in the system's place: a GPU that lacked only a loader is still preferred.
  [[ $verdict == serves ]] || use_software_vulkan VK_ADD_DRIVER_FILES
}
