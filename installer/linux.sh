# shellcheck shell=bash disable=SC2034,SC2154  # ./build sets the folders, and runs the steps.
# Linux gets one image, as a portable archive and as a Debian package.

source "$root/installer/vulkan.sh"

steps=(runtime vulkan caches image tar deb)
image=$work/image/diorama
export LC_ALL=C.UTF-8

set_up() {
  need_gtk
  need_system mvn:maven strip:binutils dpkg-shlibdeps:dpkg-dev asciidoctor:asciidoctor pigz:pigz
  need_software_vulkan
}

# The jars are those of ./diorama, so that a checkout is built once.
make_runtime() {
  need_app
  link_runtime "$app/lib"
  rm "$work"/runtime/{bin/keytool,lib/jexec,lib/jrt-fs.jar}
  binaries "$work"/{runtime,app/natives} | xargs -0 strip --strip-unneeded
}

# binaries FOLDER...
binaries() { find "$@" -type f \( -name '*.so*' -o -name java -o -name jspawnhelper \) -print0; }

make_caches() {
  train_runtime commands
  DIORAMA_VULKAN_LOADER=$vulkan/libvulkan.so.1 VK_DRIVER_FILES=$vulkan/lavapipe.json XDG_CACHE_HOME=$work/training \
    train_runtime window
}

make_image() {
  recreate "${image%/*}"
  run_jpackage --type app-image --name diorama --app-version "$version" --dest "${image%/*}"
  # jpackage's launcher can choose neither a locale nor a cache, so ours takes its place.
  rm "$image"/lib/{libapplauncher.so,diorama.png,app/diorama.cfg,app/.jpackage.xml}
  cp "$installer/diorama" "$image/bin"
  cp -R "$root/scripts/launch.sh" "$jvm" "$image/lib/app"
  cp -R "$installer/share" "$image"
  install -D "$root"/editor-app/desktop/src/main/resources/dev/diorama/editor/ui/icon.png \
    "$image/share/icons/hicolor/256x256/apps/diorama.png"
  add_command_help "$image/share"
  add_documents "$image/share/doc/diorama"
  chmod -R u=rwX,go=rX "$image"
  find "$image" -type f ! -path "$image/bin/*" ! -name java ! -name jspawnhelper -exec chmod a-x {} +
}

# add_command_help SHARE: the shell's completion, and manual pages from the commands' own annotations.
add_command_help() {
  recreate "$work/manual" "$1"/{man/man1,bash-completion/completions}
  maven --quiet --non-recursive dependency:copy "-Dartifact=info.picocli:picocli-codegen:\${picocli.version}" \
    "-DoutputDirectory=$work/manual"
  cp "$installer/completion.bash" "$1/bash-completion/completions/diorama"
  "$JAVA_HOME/bin/java" -cp "$work/modules/*:$work/manual/*" "$installer/ManPages.java" "$work/manual"
  # picocli may wrap a synopsis in the middle of a negatable option.
  sed -zi 's/\*--\*\n *\* *\[no-\]/*--[no-]/g' "$work"/manual/*.adoc
  asciidoctor --backend manpage --destination-dir "$1/man/man1" "$work"/manual/*.adoc
  gzip -9n "$1"/man/man1/*
}

# add_documents FOLDER: the manual and the licences. The JDK's are in the runtime, under "legal".
add_documents() {
  mkdir -p "$1/licences"
  cp -R "$root"/{README.md,CHANGELOG.md,LICENSE,docs} "$installer/copyright" "$1"
  cp -R "$work"/notices/* "$work"/vulkan-licences/* /usr/share/common-licenses/{Apache-2.0,GPL-2,GPL-3} \
    "$1/licences"
}

make_tar() {
  tar --create --directory "${image%/*}" --owner=0 --group=0 --numeric-owner --sort=name diorama |
    pigz -n >"$target/diorama-$version-linux-$HOSTTYPE.tar.gz"
}

# jpackage's own .deb can hold no manual page, completion or link on the PATH.
make_deb() {
  local tree=$work/deb/debian/diorama architecture
  architecture=$(dpkg --print-architecture)
  recreate "$work/deb" "$tree"/{DEBIAN,usr/bin,usr/lib/diorama}
  cp -al "$image"/{bin,lib} "$tree/usr/lib/diorama"
  cp -al "$image/share" "$tree/usr"
  ln -s ../lib/diorama/bin/diorama "$tree/usr/bin"
  install -D -m 644 "$installer/debian/lintian-overrides" "$tree/usr/share/lintian/overrides/diorama"
  local depends size
  depends=$(library_packages "$tree")
  size=$(du -sk "$tree/usr" | cut -f1)
  local fill="s/@VERSION@/$version/; s/@ARCHITECTURE@/$architecture/; s/@DEPENDS@/$depends/; s/@SIZE@/$size/"
  fill+="; s/@MAINTAINER@/The Diorama authors <${DEBEMAIL:-diorama@example.invalid}>/; s/@DATE@/$(date -R)/"
  sed "$fill" "$installer/debian/control" >"$tree/DEBIAN/control"
  sed "$fill" "$installer/debian/changelog" | gzip -9n >"$tree/usr/share/doc/diorama/changelog.gz"
  (cd "$tree" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
  dpkg-deb --root-owner-group --build "$tree" "$target" >/dev/null
}

# library_packages TREE: the Debian packages of all that its files link to. OpenGL is only
# recommended, since JavaFX draws the panels without it, and the Vulkan folder needs only glibc.
library_packages() {
  local files
  mapfile -d '' files < <(binaries "$1"/usr/lib/diorama/lib/{runtime,app/natives} | grep -zv libprism_es2)
  : >"${1%/*}/control"
  # Assimp asks for Draco by a versioned name, and gets the one that LWJGL has loaded before it.
  ln -sf libdraco.so "$1/usr/lib/diorama/lib/app/natives/libdraco.so.9"
  # It warns of each private library that has no version in its name.
  (cd "${1%/*/*}" && dpkg-shlibdeps -O "-l$1/usr/lib/diorama/lib/"{app/natives,runtime/lib{,/server}} "${files[@]}") \
    2> >(grep -v ': warning: ' >&2) | sed 's/^shlibs:Depends=//'
}
