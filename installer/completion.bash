# shellcheck shell=bash
# Completes diorama's commands, options and their values from its own help. Files are left to bash,
# which never takes their names for commands.

# It starts a JVM, which a file's name should not wait for.
_diorama_help() {
  local command=()
  case ${COMP_WORDS[1]} in render | export | run | commands | info | diff | merge | setup-git | doctor) command=("${COMP_WORDS[1]}") ;; esac
  "$1" "${command[@]}" --help 2>/dev/null
}

_diorama() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words
  if [[ $word == -* ]]; then
    words=$(_diorama_help "$1" | grep -oE -- '--(\[no-\])?[a-z-]+' | sed -E 's/--\[no-\](.*)/--\1 --no-\1/')
  elif [[ $before == --preset ]]; then
    words='web godot'
  elif ((COMP_CWORD == 1)); then
    words=$(_diorama_help "$1" | sed -nE '/^Commands:/,$ s/^  ([a-z-]+) .*/\1/p')
    compopt -o plusdirs 2>/dev/null
  elif [[ $before =~ ^--[a-z-]+$ ]]; then
    words=$(_diorama_help "$1" | grep -m1 -oE -- "$before=[[:alnum:]]+(\|[[:alnum:]]+)+" |
      tr '=|' '\n' | grep -E '^[a-z0-9]+$')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$word")
}

complete -o default -F _diorama diorama
