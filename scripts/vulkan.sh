# shellcheck shell=bash
# Installs conda-forge's Vulkan loader, driver and layers, and names them in the environment.

source "${root:?}/scripts/launch.sh"

# pin_manifest MANIFEST LIBRARY: makes a manifest name its library by absolute path. Given a bare
# name, the loader goes on without the layer, and conda's own path is wrong once the folder moves.
pin_manifest() {
  local text
  text=$(<"$1")
  [[ $text != *"\"$2\""* && $text =~ \"library_path\":\ \"[^\"]*\" ]] || return 0
  printf '%s\n' "${text/"${BASH_REMATCH[0]}"/"\"library_path\": \"$2\""}" >"$1.$$" && mv "$1.$$" "$1"
}

need_software_vulkan() { need_conda vulkan libvulkan-loader=1.4 mesa-lavapipe=26.2; }

# use_software_vulkan VARIABLE: conda-forge's loader, with Mesa's software driver in that variable.
use_software_vulkan() {
  need_software_vulkan || return
  local prefix=${tools:?}/vulkan
  local manifest=$prefix/share/vulkan/icd.d/lvp_icd.$HOSTTYPE.json
  pin_manifest "$manifest" "$prefix/lib/libvulkan_lvp.so"
  offer_vulkan "$prefix/lib/libvulkan.so.1" "$manifest" "$1"
}

use_validation_layer() {
  local prefix=$tools/validation
  need_conda validation vulkan-validation-layers=1.4.341 || return
  export VK_LAYER_PATH=$prefix/share/vulkan/explicit_layer.d
  # The layer does not load once an image or mesh library has brought in the system's older one.
  export LD_PRELOAD=$prefix/lib/libstdc++.so.6
  pin_manifest "$VK_LAYER_PATH/VkLayer_khronos_validation.json" \
    "$prefix/lib/libVkLayer_khronos_validation.so"
}
