# shellcheck shell=bash
# Installs conda-forge's Vulkan loader, driver and layers, and names them in the environment.

# pin_manifest MANIFEST LIBRARY: makes a manifest name its library by absolute path. Given a bare
# name, the loader goes on without the layer, and conda's own path is wrong once the folder moves.
pin_manifest() {
  local text
  text=$(<"$1")
  [[ $text != *"\"$2\""* && $text =~ \"library_path\":\ \"[^\"]*\" ]] || return 0
  printf '%s\n' "${text/"${BASH_REMATCH[0]}"/"\"library_path\": \"$2\""}" >"$1.$$" && mv "$1.$$" "$1"
}

software_packages=(libvulkan-loader=1.4 mesa-lavapipe=26.2)
software_loader=${tools:?}/vulkan/lib/libvulkan.so.1
software_driver=$tools/vulkan/share/vulkan/icd.d/lvp_icd.$HOSTTYPE.json

has_software_vulkan() { has_conda vulkan "${software_packages[@]}"; }

need_software_vulkan() {
  need_conda vulkan "${software_packages[@]}" && pin_manifest "$software_driver" "${software_loader%/*}/libvulkan_lvp.so"
}

# use_software_vulkan: has every program draw with that driver alone, unless the user has named another.
use_software_vulkan() {
  need_software_vulkan || return
  export DIORAMA_VULKAN_LOADER=${DIORAMA_VULKAN_LOADER:-$software_loader}
  [[ -n ${VK_ICD_FILENAMES:-} ]] || export VK_DRIVER_FILES=${VK_DRIVER_FILES:-$software_driver}
  # The driver would keep its memory there, where a desktop leaves little room.
  unset XDG_RUNTIME_DIR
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
