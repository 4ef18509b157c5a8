# shellcheck shell=bash
# Completes diorama's commands, options and their values from its own help. Files are left to bash,
# which never takes their names for commands.

_diorama() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=() help words
  case ${COMP_WORDS[1]} in render | export | info | doctor) command=("${COMP_WORDS[1]}") ;; esac
  help=$("$1" "${command[@]}" --help 2>/dev/null)
  if [[ $word == -* ]]; then
    words=$(grep -oE -- '--(\[no-\])?[a-z-]+' <<<"$help" | sed -E 's/--\[no-\](.*)/--\1 --no-\1/')
  elif [[ $before == --preset ]]; then
    words='web godot'
  elif ((COMP_CWORD == 1)); then
    words=$(sed -nE '/^Commands:/,$ s/^  ([a-z]+) .*/\1/p' <<<"$help")
    compopt -o plusdirs 2>/dev/null
  elif [[ $before =~ ^--[a-z-]+$ ]]; then
    words=$(grep -m1 -oE -- "$before=[[:alnum:]]+(\|[[:alnum:]]+)+" <<<"$help" | tr '=|' '\n' | grep -E '^[a-z0-9]+$')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$word")
}

complete -o default -F _diorama diorama
