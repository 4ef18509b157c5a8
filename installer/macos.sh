# shellcheck shell=bash disable=SC2034,SC2154  # ./build sets the folders, and runs the steps.
# macOS gets jpackage's own launcher and installer. It has not been tested.

steps=(runtime caches installer)

set_up() { has mvn || { say 'install Maven' && return 1; }; }

make_runtime() {
  recreate "$work/jars"
  build_jars "$work/jars"
  link_runtime "$work/jars"
}

make_caches() { train_runtime commands; }

make_installer() {
  recreate "$work/app/licences"
  cp -R "$installer/copyright" "$root/LICENSE" "$work"/notices/* "$work/app/licences"
  local type options=(--name Diorama --dest "$target" --license-file "$root/LICENSE")
  for type in {diorama,dscene}=application/x-diorama glb=model/gltf-binary gltf=model/gltf+json; do
    printf 'extension=%s\nmime-type=%s\n' "${type%=*}" "${type#*=}" >"$work/${type%=*}.properties"
    options+=(--file-associations "$work/${type%=*}.properties")
  done
  # No version is given, since jpackage refuses one there that starts with 0.
  run_jpackage "${options[@]}" --type dmg
}
