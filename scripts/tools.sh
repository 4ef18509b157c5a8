# shellcheck shell=bash
# Finds and installs what Diorama needs from outside. The caller sets $root to the checkout.

tools=${DIORAMA_TOOLS:-${root:?}/.tools}
[[ $tools == /* ]] || tools=$PWD/$tools

# What the tests read our exports with, and the benchmarks time.
peer_packages=(gltfpack@1.3.0 @gltf-transform/cli@4.5.1 three@0.188.0)

say() { printf 'diorama: %s\n' "$*" >&2; }

# ask_user SENTENCE COMMAND...: fails, leaving the user one command to paste.
ask_user() {
  say "$1"
  shift
  printf '\n    %s\n\n' "$(printf '%q ' "$@" | sed 's/ $//')" >&2
  return 1
}

# with_lock FOLDER COMMAND...: runs the command while no other launcher works in that folder. The
# command leaves standard input and output to the program that the user asked for.
with_lock() {
  mkdir -p "$1" || return
  {
    flock -n 9 || { say "waiting for another set-up in $1" && flock 9; }
    "${@:2}" 9<&- </dev/null >&2
  } 9<"$1"
}

# has NAME: whether the system has that program or, for lib*.so*, that library or, for a path, that file.
has() {
  case $1 in
    /*) [[ -e $1 ]] ;;
    lib*.so*) [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *$'\t'"$1 "* ]] ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

# need_system NAME:PACKAGE...: installs the Debian package of each name that the system lacks.
need_system() {
  local pair missing=()
  for pair; do has "${pair%:*}" || missing+=("${pair#*:}"); done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# install_packages PACKAGE...: with apt, or else by telling the user how.
install_packages() {
  if ! has apt-get; then
    say "install your system's equivalents of these Debian packages: $*"
    return 1
  elif ((EUID != 0)); then
    ask_user "some system packages are missing. Run:" sudo apt-get install "$@"
  else
    with_lock "$tools" install_system "$@"
  fi
}

install_system() {
  say "installing $*"
  apt-get -qq update &&
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
      install --no-install-recommends "$@" >/dev/null
}

# need_gtk: what JavaFX opens a window with.
need_gtk() { need_system libgtk-3.so.0:libgtk-3-0 libXtst.so.6:libxtst6; }

# need_conda FOLDER NAME=VERSION...: keeps those packages of conda-forge in $tools/FOLDER.
need_conda() { has_conda "$@" || with_lock "$tools" install_conda "$@"; }

has_conda() {
  local package records
  for package in "${@:2}"; do
    records=("$tools/$1/conda-meta/${package/=/-}"[.-]*json)
    [[ -e ${records[0]} ]] || return
  done
}

install_conda() {
  has_conda "$@" && return
  local create=(micromamba create -y -p "$tools/$1" --override-channels -c conda-forge "${@:2}")
  if ! has micromamba; then
    ask_user "micromamba is missing. Install it, or write conda in its place, and run:" "${create[@]}"
    return
  fi
  say "installing ${*:2} in $tools/$1"
  rm -rf "${tools:?}/$1"
  MAMBA_ROOT_PREFIX=$tools/micromamba "${create[@]}" --quiet
}

# need_npm NAME@VERSION...: keeps those packages in $tools/npm.
need_npm() { has_npm "$@" || with_lock "$tools" install_npm "$@"; }

has_npm() { [[ -f $tools/npm/installed && $(<"$tools/npm/installed") == "$*" ]]; }

install_npm() {
  has_npm "$@" && return
  say "installing $* in $tools/npm"
  rm -rf "${tools:?}/npm"
  mkdir "$tools/npm" &&
    npm install --prefix "$tools/npm" --ignore-scripts --no-audit --no-fund --loglevel=error "$@" &&
    echo "$*" >"$tools/npm/installed"
}

# need_readers: other makers' programs, which the checks read our exports with.
need_readers() {
  need_system node:nodejs npm:npm && need_npm gltf-validator@2.0.0-dev.3.10 "${peer_packages[@]}"
}

# need_godot: keeps Godot 4 as $tools/godot/godot. Only Debian's testing suite has it, so its packages
# are unpacked there, with the newer C library that they need. The system is not changed.
need_godot() {
  has_godot || {
    need_system apt-get:apt "$debian_keyring:debian-archive-keyring" && with_lock "$tools" install_godot
  }
}

debian_keyring=/usr/share/keyrings/debian-archive-keyring.gpg

has_godot() { [[ -x $tools/godot/godot ]]; }

install_godot() (
  has_godot && exit
  say "installing Godot 4 in $tools/godot"
  local part=$tools/godot.part mirror packages
  rm -rf "$part" "$tools/godot"
  mkdir -p "$part/apt/lists/partial" && cd "$part/apt" && touch status || exit
  # shellcheck disable=SC2016  # apt fills in this field
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') || {
    say "Godot comes from Debian's archive, and apt's sources name no mirror of it"
    exit 1
  }
  echo "deb [signed-by=$debian_keyring] $mirror forky main" >sources.list
  local apt=(apt-get -qq -o "Dir::State=$PWD" -o "Dir::State::status=$PWD/status" -o "Dir::Cache=$PWD"
    -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-)
  "${apt[@]}" update --error-on=any || exit
  # Mesa's OpenGL driver and its compiler are a third of the download, and Godot draws with Vulkan.
  mapfile -t packages < <("${apt[@]}" install --simulate --no-install-recommends godot |
    awk '$1 == "Inst" && $2 !~ /gallium|llvm|libz3/ { print $2 }')
  "${apt[@]}" download "${packages[@]}" || exit
  printf '%s\0' ./*.deb | xargs -0 -P "$(nproc)" -I{} dpkg-deb --extract {} "$part" || exit
  cat >"$part/godot" <<LAUNCHER
#!/bin/sh
here=\$(dirname "\$(readlink -f "\$0")")
lib=\$here/usr/lib/$HOSTTYPE-linux-gnu
unset LD_PRELOAD
exec "\$lib"/ld-linux-*.so.? --library-path "\$lib:\$lib/pulseaudio:\$here/../vulkan/lib" "\$here/usr/bin/godot" "\$@"
LAUNCHER
  chmod +x "$part/godot" && rm -r "$part/apt" && mv "$part" "$tools/godot"
)

# need_jdk: sets JAVA_HOME to a JDK 25 or, failing that, a later one.
need_jdk() { find_jdk true || { need_conda jdk openjdk=25 && export JAVA_HOME=$tools/jdk/lib/jvm; }; }

# find_jdk TEST: the same, among the system's JDKs for whose folder that command succeeds.
find_jdk() {
  local wanted home javac
  javac=$(readlink -f "$(command -v javac)") || true
  for wanted in '25' '2[6-9]|[3-9][0-9]'; do
    for home in "${JAVA_HOME:-}" "${javac%/bin/javac}" /usr/lib/jvm/*; do
      if [[ -x $home/bin/javac ]] && grep -sqE "^JAVA_VERSION=\"($wanted)" "$home/release" && "$1" "$home"; then
        JAVA_HOME=$(readlink -f "$home")
        export JAVA_HOME
        return
      fi
    done
  done
  return 1
}

# maven ARGUMENT...
maven() { (cd "$root" && mvn --batch-mode --no-transfer-progress -Dstyle.color=never "$@"); }
